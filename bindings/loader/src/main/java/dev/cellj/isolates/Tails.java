package dev.cellj.isolates;

import dev.cellj.api.ErrorCode;
import dev.cellj.api.Request;
import dev.cellj.api.loader.Tail;
import dev.cellj.isolates.Message.Failed;
import dev.cellj.isolates.Message.Finished;
import dev.cellj.isolates.Message.Responded;
import dev.cellj.spi.binding.Remote;
import dev.cellj.values.Values;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;

/** Delivers the tail events of one binding. A fetch never waits for a tail, so when tails lag, events are dropped. */
final class Tails {
    static final int DELIVERY_LIMIT = 256;
    private static final System.Logger LOG = System.getLogger("dev.cellj.isolates");
    private static final Values VALUES = new Values();

    private final Semaphore places = new Semaphore(DELIVERY_LIMIT);

    void report(List<Remote> tails, Request request, Finished finished) {
        for (Remote tail : tails) {
            Tail.Event event = event(request, finished);
            if (places.tryAcquire()) {
                Thread.ofVirtual().name("cellj-tail").start(() -> deliver(tail, event));
            } else {
                LOG.log(Level.WARNING, "A tail event was dropped: {0} are still being delivered", DELIVERY_LIMIT);
            }
        }
    }

    private void deliver(Remote tail, Tail.Event event) {
        try {
            tail.call("tail", List.of(VALUES.encode(event)));
        } catch (RuntimeException e) {
            LOG.log(Level.WARNING, "The tail of a loaded Worker failed", e);
        } finally {
            places.release();
        }
    }

    private static Tail.Event event(Request request, Finished finished) {
        Optional<Integer> status =
                finished.result() instanceof Responded response ? Optional.of(response.status()) : Optional.empty();
        Optional<String> exception = Optional.empty();
        Tail.Outcome outcome = Tail.Outcome.OK;
        if (finished.result() instanceof Failed failed) {
            exception = Optional.of(failed.typeName() + ": " + failed.message());
            outcome = failed.code().culprit() == ErrorCode.Culprit.LIMIT
                    ? Tail.Outcome.LIMIT_EXCEEDED
                    : Tail.Outcome.EXCEPTION;
        }
        return new Tail.Event(request.method(), request.url(), status, finished.logs(), exception, outcome);
    }
}
