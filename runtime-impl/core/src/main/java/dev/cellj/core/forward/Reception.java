package dev.cellj.core.forward;

import dev.cellj.api.Response;
import dev.cellj.core.alarm.WakeSchedule;
import dev.cellj.core.call.Reply;
import dev.cellj.core.cell.LocalRoutes;
import dev.cellj.core.forward.Arrivals.Progress;
import dev.cellj.core.route.NotHereException;
import dev.cellj.core.turn.NotStartedException;
import dev.cellj.core.wire.Answering;
import dev.cellj.core.wire.Incoming;
import dev.cellj.core.wire.Outgoing;
import dev.cellj.core.wire.Tag;
import dev.cellj.spi.peer.Exchange;
import dev.cellj.spi.peer.Transport;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Takes other nodes' errands. Each is performed here or turned away, and never passed on. */
final class Reception implements Transport.Service {
    private final LocalRoutes local;
    private final Protocol protocol;
    private final AtomicInteger unanswered = new AtomicInteger();
    private final Arrivals arrivals = new Arrivals();

    private volatile boolean stopping;

    Reception(LocalRoutes local, Protocol protocol) {
        this.local = local;
        this.protocol = protocol;
    }

    void stopTaking() {
        stopping = true;
    }

    boolean isIdle() {
        return unanswered.get() == 0;
    }

    @Override
    public void accept(byte[] opening, Exchange exchange) {
        Incoming in = new Incoming(opening);
        Progress run = arrivals.arrive(in.number(), in.number());
        unanswered.incrementAndGet();
        Answering answering = new Answering(exchange, unanswered::decrementAndGet);
        CompletableFuture<@Nullable Object> outcome = new CompletableFuture<>();
        var _ = outcome.whenComplete((result, failure) -> {
            try {
                answer(answering, run, result, failure);
            } catch (RuntimeException e) {
                answering.fail(e);
            } finally {
                arrivals.answer(run);
            }
        });
        Runnable starting = () -> {
            Run.refuseIf(run.broken);
            answering.taken();
        };
        try {
            if (stopping) {
                throw new NotStartedException("It is stopping.");
            }
            Run.refuseIf(run.broken);
            protocol.errand(in, answering).perform(local, starting, outcome);
        } catch (RuntimeException e) {
            outcome.completeExceptionally(e);
        }
    }

    private void answer(Answering answering, Progress run, @Nullable Object result, @Nullable Throwable failure) {
        if (failure instanceof NotHereException elsewhere) {
            turnAway(answering, run, Tag.NOT_HERE, elsewhere.getMessage());
        } else if (failure instanceof NotStartedException passing) {
            turnAway(answering, run, Tag.NOT_NOW, passing.getMessage());
        } else if (failure != null) {
            answering.fail(failure);
        } else if (WakeSchedule.Waker.NO_CODE.equals(result)) {
            turnAway(answering, run, Tag.NOT_NOW, "None of its Workers has the cell's class.");
        } else if (result instanceof Reply.Responded(Response response)) {
            answering.respond(response);
        } else {
            answering.answer(protocol.answer(result));
        }
    }

    private void turnAway(Answering answering, Progress run, Tag how, String why) {
        run.broken = true;
        answering.answer(new Outgoing(how).text(why));
    }
}
