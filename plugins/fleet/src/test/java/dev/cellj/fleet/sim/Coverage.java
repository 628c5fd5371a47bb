package dev.cellj.fleet.sim;

import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;

/** Counts what the runs have got to, which shows that they are not idle. */
final class Coverage {
    private final Map<Event, Long> counts = new EnumMap<>(Event.class);

    enum Event {
        ACKNOWLEDGED_WRITES,
        READS,
        DELETIONS,
        ALARMS,
        /** A node has acquired a cell that another had, whose process has since lost its lease or ended. */
        TAKEOVERS,
        /** A node has acquired a cell that another had, whose lease still holds. */
        HAND_OVERS,
        /** A witness was asked for its copy of a dead log. */
        TESTIMONIES,
        FENCES,
        CRASHES,
        LOST_DISKS,
        CLEAN_STOPS,
        PAUSES,
        PARTITIONS,
        LATE_WRITES,
        STAGED_COMMITS,
        FOLDED_FILES,
        /** Merges, and the snapshots that open epochs. */
        COMPACTED_FILES
    }

    void count(Event event) {
        counts.merge(event, 1L, Long::sum);
    }

    void countPut(String key) {
        if (key.contains("/large/")) {
            count(Event.STAGED_COMMITS);
        } else if (key.endsWith(".ltx")) {
            count(key.contains("/0000/") ? Event.FOLDED_FILES : Event.COMPACTED_FILES);
        }
    }

    void add(Coverage other) {
        other.counts.forEach((event, count) -> counts.merge(event, count, Long::sum));
    }

    long of(Event event) {
        return counts.getOrDefault(event, 0L);
    }

    @Override
    public String toString() {
        return counts.toString().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
