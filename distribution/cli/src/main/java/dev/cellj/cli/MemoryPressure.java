package dev.cellj.cli;

import dev.cellj.spi.MemoryGauge;
import dev.cellj.spi.time.Timekeeper;
import java.time.Duration;
import java.util.concurrent.Executor;

/**
 * Tells a real shortage of memory from garbage and from what allocators keep.
 *
 * <p>A reading is only an upper bound, and evicting a cell does not lower it until memory is reclaimed. So a shortage
 * begins when a reading reaches 1, and for as long as it lasts, memory is reclaimed now and then, off the caller's
 * thread. It ends once the reading is low, or is under 1 and has stopped falling: what is left then is not the cells'
 * to give. Outside a shortage nothing is reclaimed.
 */
final class MemoryPressure implements MemoryGauge {

    /** A smaller fall between two reclaims is noise. */
    private static final double PROGRESS = 0.01;

    private static final long READING_LIFE_NANOS = Duration.ofMillis(10).toNanos();

    /** Long enough for a round of evictions to happen between two reclaims. */
    private static final long SHORTEST_REST_NANOS = Duration.ofMillis(600).toNanos();

    private static final long LONGEST_REST_NANOS = Duration.ofSeconds(30).toNanos();

    /** A reclaim may pause the process, so it is followed by a rest this many times as long. */
    private static final int REST_PER_PAUSE = 10;

    private final Memory memory;
    private final Timekeeper time;
    private final Executor background;

    // All guarded by this.
    private double reading;
    private long readingExpires;
    private boolean shortage;
    private boolean reclaiming;
    private double lastReclaimed = Double.POSITIVE_INFINITY;
    private long restNanos = SHORTEST_REST_NANOS;
    private long restEnds;

    MemoryPressure(Memory memory, Timekeeper time, Executor background) {
        this.memory = memory;
        this.time = time;
        this.background = background;
        readingExpires = time.nanoTime();
        restEnds = time.nanoTime();
    }

    @Override
    public synchronized double load() {
        long now = time.nanoTime();
        if (now - readingExpires >= 0) {
            reading = memory.read();
            readingExpires = now + READING_LIFE_NANOS;
            shortage = reading >= 1 || (shortage && reading >= RELIEVED_LOAD);
        }
        if (!shortage) {
            lastReclaimed = Double.POSITIVE_INFINITY;
        } else if (!reclaiming && now - restEnds >= 0) {
            reclaiming = true;
            background.execute(this::reclaim);
        }
        return shortage ? reading : Math.min(reading, Math.nextDown(RELIEVED_LOAD));
    }

    private void reclaim() {
        long start = time.nanoTime();
        try {
            memory.reclaim();
        } finally {
            reclaimed(time.nanoTime() - start);
        }
    }

    private synchronized void reclaimed(long pauseNanos) {
        reclaiming = false;
        reading = memory.read();
        boolean falling = reading < lastReclaimed - PROGRESS;
        lastReclaimed = reading;
        shortage = reading >= 1 || (falling && reading >= RELIEVED_LOAD);
        restNanos = shortage && !falling ? Math.min(2 * restNanos, LONGEST_REST_NANOS) : SHORTEST_REST_NANOS;
        restEnds = time.nanoTime() + Math.max(restNanos, REST_PER_PAUSE * pauseNanos);
    }

    interface Memory {
        /** What is in use or not yet reclaimed, as a fraction of its limit. */
        double read();

        /** Collects garbage, and gives free memory back to the system. Slow. */
        void reclaim();
    }
}
