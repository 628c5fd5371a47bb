package dev.cellj.core.cell;

import dev.cellj.core.turn.NotStartedException;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.time.Timekeeper;
import java.time.Duration;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;

/** The cells that failed to open just now. A fleet sends held calls again far more often than a restore is worth trying. */
final class FailedOpenings {
    private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(2);
    private static final Duration MEMORY = Duration.ofMinutes(1);

    private final Timekeeper time;
    private final ConcurrentMap<CellKey, Failure> failures = new ConcurrentHashMap<>();

    FailedOpenings(Timekeeper time) {
        this.time = time;
    }

    /** Throws the cell's last failure, until its pause is over. */
    void checkPauseIsOver(CellKey cell) {
        Failure last = failures.get(cell);
        if (last != null && time.nanoTime() - last.atNanos() < last.pauseNanos()) {
            throw new NotStartedException(last.message());
        }
    }

    /** Starts a pause, twice as long as the one before. True if there was one before. */
    boolean failed(CellKey cell, String message) {
        Failure last = failures.get(cell);
        long pause = last == null ? FIRST_PAUSE.toNanos() : Math.min(2 * last.pauseNanos(), LONGEST_PAUSE.toNanos());
        Failure failure = new Failure(message, time.nanoTime(), pause);
        failures.put(cell, failure);
        time.schedule(MEMORY, () -> failures.remove(cell, failure));
        return last != null;
    }

    void opened(CellKey cell) {
        failures.remove(cell);
    }

    private record Failure(String message, long atNanos, long pauseNanos) {}
}
