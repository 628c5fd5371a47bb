package dev.cellj.benchmarks;

import java.io.IOException;
import java.util.Collections;
import java.util.stream.LongStream;

/** The time of a send to a queue of a million messages, over that to one which starts empty. Neither has a consumer. */
final class LongBacklog implements Scenario {
    private static final int BACKLOG = 1_000_000;
    private static final int SENDS = 20_000;
    private static final double AIM_RATIO = 1.2;

    @Override
    public String name() {
        return "queue-backlog";
    }

    @Override
    public Row run(Setup setup) throws IOException, InterruptedException {
        try (Server server = Server.start(Match.FLOWS.cellj(setup), setup.data());
                Flows flows = new Flows(server)) {
            server.sum(Collections.nCopies(BACKLOG / Flows.BATCH, Flows.sendPath("LONG", Flows.BATCH)));
            Thread.sleep(Server.SETTLING_TIME);
            server.awaitQuiet();
            LongStream.Builder shortNanos = LongStream.builder();
            LongStream.Builder longNanos = LongStream.builder();
            for (int i = 0; i < SENDS; i++) {
                longNanos.add(timeOfSend(flows, "LONG"));
                shortNanos.add(timeOfSend(flows, "SHORT"));
            }
            return Row.ratio(
                    this,
                    "ms a send, a million / few messages",
                    Latencies.ofNanos(longNanos.build()).p50Millis(),
                    Latencies.ofNanos(shortNanos.build()).p50Millis(),
                    AIM_RATIO);
        }
    }

    private static long timeOfSend(Flows flows, String binding) throws IOException, InterruptedException {
        long start = System.nanoTime();
        flows.send(binding, 1);
        return System.nanoTime() - start;
    }
}
