package dev.cellj.benchmarks;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** One node whose writes the bucket proves. */
final class BucketWrites implements Scenario {
    private static final double ROUND_TRIP_MILLIS = (double) SlowBucket.LATENCY.toMillis();
    /** A multiple of the periods of the node's own chores. */
    private static final Duration IDLE_WINDOW = Duration.ofSeconds(20);

    private static final Duration UNTIL_FOLDED = Duration.ofSeconds(70);

    @Override
    public String name() {
        return "bucket-writes";
    }

    @Override
    public Row run(Setup setup) throws IOException, InterruptedException {
        try (SlowBucket bucket = new SlowBucket();
                Nodes node =
                        Nodes.start(1, bucket.member(setup.cellj()).with(List.of("CELLJ_DURABILITY=bucket")), setup)) {
            Thread.sleep(Duration.ofSeconds(1));
            long withNoCells = idleRequests(bucket);
            SustainedWrites writes = SustainedWrites.measure(node, bucket);
            Latencies idle = node.writeWhenIdle();
            Thread.sleep(UNTIL_FOLDED);
            long withIdleCells = idleRequests(bucket);
            return Row.once(
                            this,
                            "writes a second",
                            String.format(
                                    Locale.ROOT, "%,.0f | | | |", writes.load().perSecond()))
                    .and(writes.costRow(this))
                    .and(Row.atMost(
                            this,
                            "p50 under load, in round trips",
                            writes.load().p50Millis() / ROUND_TRIP_MILLIS,
                            3))
                    .and(Row.atMost(this, "p50 when idle, in round trips", idle.p50Millis() / ROUND_TRIP_MILLIS, 2.25))
                    .and(Row.once(
                            this,
                            "store requests in 20 idle seconds, with 1,000 cells / none",
                            "%d / %d | | | |".formatted(withIdleCells, withNoCells)));
        }
    }

    private static long idleRequests(SlowBucket bucket) throws IOException, InterruptedException {
        long before = bucket.requests();
        Thread.sleep(IDLE_WINDOW);
        return bucket.requests() - before;
    }
}
