package dev.cellj.outbound;

import dev.cellj.spi.time.Timekeeper;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Tells whether a peer has been silent for a whole period. Thread-safe. */
final class Pulse {
    private final Timekeeper time;
    private final Duration period;
    private final BooleanSupplier isReading;
    private volatile boolean heard;

    // Guarded by this.
    private Timekeeper.@Nullable Scheduled timer;
    private boolean stopped;

    /** Silence counts only while the socket is being read. */
    Pulse(Timekeeper time, Duration period, BooleanSupplier isReading) {
        this.time = time;
        this.period = period;
        this.isReading = isReading;
    }

    void hear() {
        heard = true;
    }

    /** Runs {@code ifSilent} if the next period is silent, and else {@code ifHeard}. */
    synchronized void listen(Runnable ifHeard, Runnable ifSilent) {
        if (!stopped) {
            heard = false;
            timer = time.schedule(period, () -> (!isReading.getAsBoolean() || heard ? ifHeard : ifSilent).run());
        }
    }

    synchronized void stop() {
        stopped = true;
        if (timer != null) {
            timer.cancel();
        }
    }
}
