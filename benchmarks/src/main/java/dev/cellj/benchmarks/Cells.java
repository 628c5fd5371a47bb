package dev.cellj.benchmarks;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Which cells a load visits: request {@code n}, from 0, goes to the cell named by a prefix and {@code n % count}.
 *
 * @param isFresh whether each request goes to a cell that no request has visited
 */
record Cells(int count, boolean isFresh) {
    static Cells fixed(int count) {
        return new Cells(count, false);
    }

    static Cells fresh() {
        return new Cells(Integer.MAX_VALUE, true);
    }

    String prefix(int round) {
        return isFresh ? "round" + round + "-" : "cell-";
    }

    /** The cells that exist before a round, and those that its first requests add. */
    List<String> names(int round, int requests) {
        return IntStream.range(0, isFresh ? requests : count)
                .mapToObj(n -> prefix(round) + n)
                .toList();
    }
}
