package dev.cellj.core.limit;

import dev.cellj.spi.time.Timekeeper;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;

/**
 * Looks at something twice a second while it is busy, and not at all while it is idle. Checking deadlines this way
 * costs a request one volatile read, where a timer of its own would cost two queue operations.
 */
public final class Watchdog {
    private static final Duration PERIOD = Duration.ofMillis(500);

    private final Timekeeper time;
    private final BooleanSupplier inspection;
    private final AtomicBoolean armed = new AtomicBoolean();

    /** The inspection enforces the deadlines, and says whether anything is left to watch. */
    public Watchdog(Timekeeper time, BooleanSupplier inspection) {
        this.time = time;
        this.inspection = inspection;
    }

    /** Call after making new work visible to the inspection. */
    public void arm() {
        if (!armed.get() && armed.compareAndSet(false, true)) {
            time.schedule(PERIOD, this::inspect);
        }
    }

    private void inspect() {
        armed.set(false);
        if (inspection.getAsBoolean()) {
            arm();
        }
    }
}
