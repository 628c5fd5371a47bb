package dev.cellj.benchmarks;

import java.io.IOException;
import java.time.Duration;

/**
 * A load that lasts for two folds, and what it cost the bucket.
 *
 * @param requestsPerWrite all requests of all nodes in that time, over the acknowledged writes
 */
record SustainedWrites(Wrk.Result load, double requestsPerWrite) {
    static final double MOST_REQUESTS_PER_WRITE = 0.05;

    private static final Duration WARM_UP = Duration.ofSeconds(45);
    private static final Duration LENGTH = Duration.ofMinutes(2);

    static SustainedWrites measure(Nodes nodes, SlowBucket bucket) throws IOException, InterruptedException {
        nodes.createCells();
        nodes.write(WARM_UP);
        // Twice, so that the requests which wrk left unanswered have ended.
        nodes.total();
        long totalBefore = nodes.total();
        long requestsBefore = bucket.requests();
        Wrk.Result load = nodes.write(LENGTH);
        long requests = bucket.requests() - requestsBefore;
        nodes.verify(load, totalBefore);
        return new SustainedWrites(load, (double) requests / load.answered());
    }

    Row costRow(Scenario scenario) {
        return Row.atMost(scenario, "store requests a write", requestsPerWrite, MOST_REQUESTS_PER_WRITE);
    }
}
