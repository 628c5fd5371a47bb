package dev.cellj.queues;

import static java.lang.System.Logger.Level.WARNING;

import dev.cellj.api.CellContext;
import dev.cellj.api.CellJException;
import dev.cellj.spi.binding.PluginEnv;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.Lock;

/** Takes messages to other queues. Each is deleted here only once it is durable there, so a crash may double it, and never loses it. */
final class Mover {
    private static final System.Logger LOG = System.getLogger(Mover.class.getName());
    private static final Duration RETRY = Duration.ofSeconds(5);

    private final String queue;
    private final CellContext ctx;
    private final PluginEnv env;
    private final Backlog backlog;
    private boolean started;
    private boolean failing;

    Mover(String queue, CellContext ctx, PluginEnv env, Backlog backlog) {
        this.queue = queue;
        this.ctx = ctx;
        this.env = env;
        this.backlog = backlog;
    }

    /** Moves what there is to move in the background. The timer must call this too. */
    void start() {
        if (started) {
            lookAgain();
        } else if (backlog.nextDeparture().isPresent()) {
            lookAgain();
            started = true;
            ctx.waitUntil(this::moveInBackground);
        }
    }

    /** Throws if another queue refuses, in which case the timer tries again. */
    void moveAll() {
        lookAgain();
        Lock oneAtATime = ctx.lock("move");
        oneAtATime.lock();
        try {
            for (Optional<Backlog.Departure> next = backlog.nextDeparture();
                    next.isPresent();
                    next = backlog.nextDeparture()) {
                Backlog.Departure departure = next.get();
                CellQueues.stub(env, departure.target())
                        .adopt(
                                departure.messages().stream()
                                        .map(message -> new Queue.Moved(
                                                message.delivery().id(),
                                                message.delivery().envelope()))
                                        .toList(),
                                departure.isDeadLetter() ? Optional.of(queue) : Optional.empty());
                backlog.departed(departure);
            }
        } finally {
            oneAtATime.unlock();
        }
    }

    private void moveInBackground() {
        try {
            moveAll();
            failing = false;
        } catch (CellJException e) {
            if (!failing) {
                LOG.log(
                        WARNING,
                        "The queue '" + queue + "' cannot pass messages on, and keeps them until it can: "
                                + e.getMessage());
            }
            failing = true;
        } finally {
            started = false;
        }
    }

    private void lookAgain() {
        ctx.storage().setTimerNoLaterThan(QueueCell.TIMER, ctx.clock().instant().plus(RETRY));
    }
}
