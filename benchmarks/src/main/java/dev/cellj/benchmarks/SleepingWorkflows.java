package dev.cellj.benchmarks;

import java.io.IOException;
import java.time.Duration;
import java.util.Locale;

/** What a node keeps in memory of 100,000 instances that sleep, by a count of its live objects. */
final class SleepingWorkflows implements Scenario {
    private static final int INSTANCES = 100_000;

    @Override
    public String name() {
        return "workflow-sleepers";
    }

    @Override
    public Row run(Setup setup) throws IOException, InterruptedException {
        try (Server server = Server.start(Match.FLOWS.cellj(setup), setup.data());
                Flows flows = new Flows(server)) {
            long start = System.nanoTime();
            for (int started = 0; started < INSTANCES; started += Flows.BATCH) {
                flows.start(Flows.BATCH, 1, Duration.ofDays(1).toMillis());
            }
            flows.await("sleeps", INSTANCES);
            double perSecond = INSTANCES * 1e9 / (System.nanoTime() - start);
            Thread.sleep(Server.SETTLING_TIME);
            server.awaitQuiet();
            String objects = server.liveObjects();
            // The index is a cell too, and stays: if it is not found, neither would the others be.
            if (countOf("dev.cellj.workflows.WorkflowIndexCell", objects) != 1) {
                throw new IOException("The count of objects lacks the workflow's index.");
            }
            return Row.once(this, "instances started a second", String.format(Locale.ROOT, "%,.0f | | | |", perSecond))
                    .and(Row.atMost(
                            this, "instances in memory", countOf("dev.cellj.workflows.WorkflowCell", objects), 0))
                    .and(Row.atMost(
                            this,
                            "threads of the whole node, virtual and platform",
                            countOf("java.lang.VirtualThread", objects)
                                    + countOf("java.lang.Thread$FieldHolder", objects),
                            100));
        }
    }

    private static int countOf(String className, String histogram) {
        return histogram
                .lines()
                .map(line -> line.strip().split("\\s+"))
                .filter(fields -> fields.length > 3 && fields[3].equals(className))
                .mapToInt(fields -> Integer.parseInt(fields[1]))
                .sum();
    }
}
