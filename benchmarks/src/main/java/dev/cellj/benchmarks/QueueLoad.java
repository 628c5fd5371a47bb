package dev.cellj.benchmarks;

import java.io.IOException;
import java.time.Duration;

/** Sends for a round, and counts the time until the consumer has had every message. */
record QueueLoad(int messagesEach, int connections) implements Load {
    @Override
    public Sample run(Server server, int round, Duration length) throws IOException, InterruptedException {
        try (Flows flows = new Flows(server)) {
            long before = flows.count("consumed");
            long start = System.nanoTime();
            Wrk.Result sends = Wrk.run(
                    server.address(), Flows.sendPath("JOBS", messagesEach), Integer.MAX_VALUE, connections, length);
            sends.verifyAnswers(server.name(), 0);
            long messages = (long) sends.answered() * messagesEach;
            // These fill the last batch, which would otherwise wait for its timeout.
            flows.send("JOBS", Flows.BATCH);
            flows.await("consumed", before + messages);
            double perSecond = messages * 1e9 / (System.nanoTime() - start);
            Sample sample = new Sample(perSecond, sends.p50Millis(), sends.p99Millis(), server.residentMebibytes());
            // So that the rest is not counted in the next round.
            flows.await("consumed", before + messages + Flows.BATCH);
            Thread.sleep(Duration.ofSeconds(1));
            return sample;
        }
    }
}
