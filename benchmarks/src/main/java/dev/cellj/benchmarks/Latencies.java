package dev.cellj.benchmarks;

import java.util.stream.LongStream;

/** Percentiles by nearest rank. */
record Latencies(double p50Millis, double p99Millis) {
    static Latencies ofNanos(LongStream nanos) {
        long[] sorted = nanos.sorted().toArray();
        return new Latencies(millisAt(sorted, 50), millisAt(sorted, 99));
    }

    private static double millisAt(long[] sorted, long percent) {
        return sorted[(int) Math.ceilDiv(sorted.length * percent, 100) - 1] / 1e6;
    }
}
