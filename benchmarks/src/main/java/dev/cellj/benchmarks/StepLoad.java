package dev.cellj.benchmarks;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Runs groups of new workflow instances, one group after another. The latencies are those of a group. */
record StepLoad(int instances, int steps) implements Load {
    @Override
    public Sample run(Server server, int round, Duration length) throws IOException, InterruptedException {
        try (Flows flows = new Flows(server)) {
            List<Long> groups = new ArrayList<>();
            long total = 0;
            while (total < length.toNanos()) {
                groups.add(flows.run(instances, steps, 0));
                total += groups.getLast();
            }
            Latencies times = Latencies.ofNanos(groups.stream().mapToLong(Long::longValue));
            return new Sample(
                    1e9 * groups.size() * instances * steps / total,
                    times.p50Millis(),
                    times.p99Millis(),
                    server.residentMebibytes());
        }
    }
}
