package dev.cellj.log;

import dev.cellj.ltx.chain.LtxFile;
import dev.cellj.spi.Settings;
import dev.cellj.spi.lease.Epoch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Which of a cell's past states are kept. History writes nothing: it only spares files that compaction has replaced.
 *
 * <p>A state is wanted if it was the newest one at a recent multiple of a step. The multiples of each step are among
 * those of the finer ones, so a state that is wanted tomorrow is never let go today, except for lack of room. Room goes
 * to the days first, then to the finer steps in turn, newest state first.
 *
 * @param reach how far back history goes; zero keeps only bookmarks
 * @param sizeFactor how many times the database's size the spared files may take
 */
record HistoryPolicy(Duration reach, int sizeFactor) {
    /** Every spared file is listed when its cell opens. */
    static final int MAX_FILES = 256;

    private static final Duration DEFAULT_REACH = Duration.ofDays(7);
    private static final List<Step> FINER_STEPS = List.of(
            new Step(Duration.ofHours(1), Duration.ofDays(1)),
            new Step(Duration.ofMinutes(1), Duration.ofHours(1)),
            new Step(Duration.ofMillis(1), Duration.ofMinutes(5)));

    /** A database that a cell's files can rebuild, and the time of its last commit. */
    record State(Epoch epoch, long txid, long timeMillis, long databaseBytes) {}

    static HistoryPolicy of(Settings settings) {
        return new HistoryPolicy(Duration.ofDays(settings.number("HISTORY_DAYS", DEFAULT_REACH.toDays(), 0, 90)), (int)
                settings.number("HISTORY_SIZE_FACTOR", 16, 1, 1000));
    }

    /** The last state before the first that is later than the time, which is safe even if the clock went back. */
    static Optional<State> at(List<State> states, long timeMillis) {
        return states.stream()
                .takeWhile(state -> state.timeMillis <= timeMillis)
                .reduce((_, later) -> later);
    }

    Duration bookmarkLife() {
        return reach.isZero() ? DEFAULT_REACH : reach;
    }

    /**
     * The files that history needs beyond those that stay anyway.
     *
     * @param states the chain's, oldest first
     */
    Set<LtxFile> spare(Chain chain, List<State> states, Set<LtxFile> staying, long nowMillis) {
        List<State> wanted = reach.isZero() ? List.of() : wanted(states, nowMillis);
        Set<LtxFile> spared = new HashSet<>();
        if (wanted.isEmpty()) {
            return spared;
        }
        // By the past's size too: a database that was emptied by mistake needs its history most.
        long largest = wanted.stream().mapToLong(State::databaseBytes).max().orElseThrow();
        long roomBytes = sizeFactor * Math.max(largest, states.getLast().databaseBytes);
        for (State state : wanted) {
            List<LtxFile> more = chain.planTo(state.epoch, state.txid).orElse(List.of()).stream()
                    .filter(file -> !staying.contains(file) && !spared.contains(file))
                    .toList();
            long bytes = LtxFile.totalBytes(more);
            if (bytes <= roomBytes && spared.size() + more.size() <= MAX_FILES) {
                spared.addAll(more);
                roomBytes -= bytes;
            }
        }
        return spared;
    }

    private List<State> wanted(List<State> states, long nowMillis) {
        List<State> wanted = new ArrayList<>(new Step(Duration.ofDays(1), reach).select(states, nowMillis));
        List<List<State>> finer =
                FINER_STEPS.stream().map(step -> step.select(states, nowMillis)).toList();
        for (int rank = 0; rank < states.size(); rank++) {
            for (List<State> selected : finer) {
                if (rank < selected.size()) {
                    wanted.add(selected.get(rank));
                }
            }
        }
        return wanted.stream().distinct().toList();
    }

    private record Step(Duration length, Duration reach) {
        /** Newest first. The current state is not history. */
        List<State> select(List<State> states, long nowMillis) {
            long oldest = multipleAtOrBefore(nowMillis - reach.toMillis());
            return IntStream.range(1, states.size())
                    .filter(next -> multipleAtOrBefore(states.get(next).timeMillis - 1)
                            >= Math.max(oldest, states.get(next - 1).timeMillis))
                    .mapToObj(next -> states.get(next - 1))
                    .toList()
                    .reversed();
        }

        private long multipleAtOrBefore(long millis) {
            return millis - Math.floorMod(millis, length.toMillis());
        }
    }
}
