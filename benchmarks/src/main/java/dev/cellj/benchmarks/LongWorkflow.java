package dev.cellj.benchmarks;

import java.io.IOException;
import java.util.stream.LongStream;

/** The time of a workflow of 10,000 steps, over that of one of 1,000. */
final class LongWorkflow implements Scenario {
    private static final int SHORT = 1000;
    private static final int LONG = 10_000;
    private static final double AIM_RATIO = 12;

    @Override
    public String name() {
        return "workflow-length";
    }

    @Override
    public Row run(Setup setup) throws IOException, InterruptedException {
        try (Server server = Server.start(Match.FLOWS.cellj(setup), setup.data());
                Flows flows = new Flows(server)) {
            flows.run(10, LONG, 0);
            return row(flows, "steps alone", 5, 0).and(row(flows, "with a sleep of 1 ms after each", 1, 1));
        }
    }

    private Row row(Flows flows, String kind, int times, int sleepMillis) throws IOException, InterruptedException {
        LongStream.Builder shortNanos = LongStream.builder();
        LongStream.Builder longNanos = LongStream.builder();
        for (int i = 0; i < times; i++) {
            longNanos.add(flows.run(1, LONG, sleepMillis));
            shortNanos.add(flows.run(1, SHORT, sleepMillis));
        }
        return Row.ratio(
                this,
                "ms, 10,000 / 1,000 " + kind,
                Latencies.ofNanos(longNanos.build()).p50Millis(),
                Latencies.ofNanos(shortNanos.build()).p50Millis(),
                AIM_RATIO);
    }
}
