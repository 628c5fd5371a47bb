package dev.cellj.log;

import dev.cellj.ltx.chain.LtxFile;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.time.Timekeeper;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.SequencedMap;

/**
 * Spaces out the attempts at a cell's merges that fail. A snapshot needs the most room, so its failure does not hold
 * up the smaller merges. It schedules nothing: a merge is still tried only when its cell folds or opens.
 */
final class Backoff {
    private static final Duration FIRST_PAUSE = Duration.ofSeconds(30);
    private static final Duration LONGEST_PAUSE = Duration.ofHours(1);

    /** Past this the oldest failure is forgotten, and its merge may be tried early. */
    private static final int MAX_FAILURES = 10_000;

    private final Timekeeper time;
    private final SequencedMap<Work, Failure> failures = new LinkedHashMap<>();

    Backoff(Timekeeper time) {
        this.time = time;
    }

    synchronized boolean allows(CellKey cell, Compaction merge) {
        Failure last = failures.get(Work.of(cell, merge));
        return last == null || time.nanoTime() - last.atNanos >= last.pauseNanos;
    }

    synchronized void failed(CellKey cell, Compaction merge) {
        Work work = Work.of(cell, merge);
        Failure last = failures.get(work);
        long pause = last == null ? FIRST_PAUSE.toNanos() : Math.min(2 * last.pauseNanos, LONGEST_PAUSE.toNanos());
        failures.putLast(work, new Failure(time.nanoTime(), pause));
        if (failures.size() > MAX_FAILURES) {
            failures.pollFirstEntry();
        }
    }

    synchronized void succeeded(CellKey cell, Compaction merge) {
        failures.remove(Work.of(cell, merge));
    }

    private record Work(CellKey cell, boolean snapshot) {
        static Work of(CellKey cell, Compaction merge) {
            return new Work(cell, merge.level() == LtxFile.SNAPSHOT_LEVEL);
        }
    }

    private record Failure(long atNanos, long pauseNanos) {}
}
