package dev.cellj.queues;

import static java.lang.System.Logger.Level.WARNING;

import dev.cellj.api.CellContext;
import dev.cellj.api.SqlException;
import dev.cellj.spi.binding.PluginEnv;
import dev.cellj.spi.queue.QueueSink;
import dev.cellj.spi.queue.QueueSink.Verdict;
import dev.cellj.spi.queue.SinkSettings;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * Hands a queue's batches to its consumer, outside the turn, and settles them.
 *
 * <p>A message is deleted only by a verdict. While any is leased the timer is near, so that after a crash the cell wakes
 * unasked, and delivers it again. Such a delivery uses up no retry, since the message may be blameless.
 */
final class Dispatcher {
    private static final System.Logger LOG = System.getLogger(Dispatcher.class.getName());
    private static final Duration HEARTBEAT = Duration.ofSeconds(5);
    private static final Duration FIRST_SEARCH = Duration.ofSeconds(1);
    private static final Duration LONGEST_SEARCH = Duration.ofMinutes(1);
    private static final long IN_FLIGHT_BYTES = 32 << 20;
    /** A message that has been cut short this often is taken for the cause. */
    private static final int MAX_CUT_SHORT = 20;

    private final String queue;
    private final CellContext ctx;
    private final PluginEnv env;
    private final Backlog backlog;
    private final Mover mover;
    private final BooleanSupplier isPaused;
    private int batchesInFlight;
    private long bytesInFlight;
    private Instant restsUntil = Instant.MIN;
    private Duration nextSearch = FIRST_SEARCH;

    Dispatcher(String queue, CellContext ctx, PluginEnv env, Backlog backlog, Mover mover, BooleanSupplier isPaused) {
        this.queue = queue;
        this.ctx = ctx;
        this.env = env;
        this.backlog = backlog;
        this.mover = mover;
        this.isPaused = isPaused;
    }

    Optional<QueueSink> sink() {
        return Optional.ofNullable(env.offered(QueueSink.class).get(queue));
    }

    /** The timer has fired. */
    void look() {
        if (batchesInFlight > 0) {
            lookBy(ctx.clock().instant().plus(HEARTBEAT));
        }
        nextSearch = sink().isPresent()
                ? FIRST_SEARCH
                : Collections.min(List.of(nextSearch.multipliedBy(2), LONGEST_SEARCH));
        dispatch();
    }

    /** Starts every batch that is due, and sets the timer for the next. */
    void dispatch() {
        if (isPaused.getAsBoolean()) {
            return;
        }
        QueueSink sink = sink().orElse(null);
        if (sink == null) {
            // The consumer may be deployed later, or be on the node that the cell is moving to.
            backlog.oldest().ifPresent(_ -> lookBy(ctx.clock().instant().plus(nextSearch)));
            return;
        }
        backlog.keepAll(sink.keepsMessages());
        SinkSettings settings = sink.settings();
        while (batchesInFlight < settings.maxConcurrency() && bytesInFlight < IN_FLIGHT_BYTES) {
            Instant due = backlog.nextBatchTime(settings.maxBatchSize(), settings.maxBatchTimeout())
                    .orElse(null);
            if (due == null) {
                return;
            }
            Instant start = due.isBefore(restsUntil) ? restsUntil : due;
            if (start.isAfter(ctx.clock().instant())) {
                lookBy(start);
                return;
            }
            start(backlog.lease(settings.maxBatchSize()), sink);
        }
    }

    private void start(Backlog.Lease lease, QueueSink sink) {
        long bytes = lease.messages().stream()
                .mapToLong(message -> message.delivery().envelope().sizeBytes())
                .sum();
        lookBy(ctx.clock().instant().plus(HEARTBEAT));
        batchesInFlight++;
        bytesInFlight += bytes;
        ctx.waitUntil(() -> {
            try {
                deliver(lease, sink);
            } catch (SqlException e) {
                // The next instance takes the lease back.
                ctx.abort("a batch could not be settled: " + e.getMessage());
            }
            batchesInFlight--;
            bytesInFlight -= bytes;
            dispatch();
        });
    }

    private void deliver(Backlog.Lease lease, QueueSink sink) {
        Instant cutoff = ctx.clock().instant().minus(Backlog.RETENTION);
        List<Backlog.Held> batch = new ArrayList<>();
        for (Backlog.Held message : lease.messages()) {
            if (sink.keepsMessages()) {
                batch.add(message);
            } else if (message.delivery().attempts() - message.failures() > MAX_CUT_SHORT) {
                giveUp(lease, message, sink.settings());
            } else if (message.delivery().timestamp().isAfter(cutoff)) {
                batch.add(message);
            } else {
                LOG.log(
                        WARNING,
                        "The queue '%s' drops the message %s, which is %d days old."
                                .formatted(queue, message.delivery().id(), Backlog.RETENTION.toDays()));
            }
        }
        List<Verdict> verdicts = batch.isEmpty() ? List.of() : ctx.outsideTurn(() -> verdictsOf(sink, batch));
        for (int i = 0; i < batch.size(); i++) {
            settle(lease, batch.get(i), verdicts.get(i), sink.settings());
        }
        backlog.end(lease);
    }

    private List<Verdict> verdictsOf(QueueSink sink, List<Backlog.Held> batch) {
        try {
            return List.copyOf(sink.deliver(
                            batch.stream().map(Backlog.Held::delivery).toList()))
                    .subList(0, batch.size());
        } catch (Throwable e) {
            LOG.log(WARNING, "The consumer of the queue '" + queue + "' failed", e);
            return Collections.nCopies(
                    batch.size(), new Verdict.Retry(sink.settings().retryDelay()));
        }
    }

    private void settle(Backlog.Lease lease, Backlog.Held message, Verdict verdict, SinkSettings settings) {
        switch (verdict) {
            case Verdict.Ack _ -> {}
            case Verdict.Hold(Duration delay) -> {
                backlog.giveBack(lease, message);
                restsUntil = ctx.clock().instant().plus(delay);
            }
            // A node that stops interrupts its handlers.
            case Verdict.Retry _ when sink().isEmpty() -> backlog.giveBack(lease, message);
            case Verdict.Retry(Duration delay)
            when message.failures() < settings.maxRetries() -> backlog.retry(lease, message, delay);
            case Verdict.Retry _ -> giveUp(lease, message, settings);
        }
    }

    private void giveUp(Backlog.Lease lease, Backlog.Held message, SinkSettings settings) {
        settings.deadLetterQueue()
                .ifPresentOrElse(
                        target -> {
                            backlog.deadLetter(lease, message, target);
                            mover.start();
                        },
                        () -> LOG.log(
                                WARNING,
                                "The queue '%s' drops the message %s, which has had its last retry. A dead_letter_queue would keep it."
                                        .formatted(queue, message.delivery().id())));
    }

    private void lookBy(Instant time) {
        ctx.storage().setTimerNoLaterThan(QueueCell.TIMER, time);
    }
}
