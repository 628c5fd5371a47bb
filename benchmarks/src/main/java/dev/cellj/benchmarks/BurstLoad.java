package dev.cellj.benchmarks;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Has the Worker do one burst of work after another, and waits for the end of each. The latencies are those of a burst.
 *
 * @param units the messages or steps of a burst
 */
record BurstLoad(int units, Burst burst) implements Load {
    /** Miniflare sets a timer for each message, and fails once 10,000 are waiting. */
    private static final int MESSAGES = 5000;

    @FunctionalInterface
    interface Burst {
        long nanosOn(Flows flows) throws IOException, InterruptedException;
    }

    static BurstLoad ofMessages(int senders, int messagesEach) {
        return new BurstLoad(
                MESSAGES, flows -> flows.deliver(senders, MESSAGES / senders / messagesEach, messagesEach));
    }

    static BurstLoad ofSteps(int instances, int steps) {
        return new BurstLoad(instances * steps, flows -> flows.run(instances, steps, 0));
    }

    @Override
    public Sample run(Server server, int round, Duration length) throws IOException, InterruptedException {
        try (Flows flows = new Flows(server)) {
            List<Long> bursts = new ArrayList<>();
            long total = 0;
            while (total < length.toNanos()) {
                bursts.add(burst.nanosOn(flows));
                total += bursts.getLast();
            }
            Latencies times = Latencies.ofNanos(bursts.stream().mapToLong(Long::longValue));
            return new Sample(
                    1e9 * bursts.size() * units / total,
                    times.p50Millis(),
                    times.p99Millis(),
                    server.residentMebibytes());
        }
    }
}
