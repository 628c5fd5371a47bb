package dev.cellj.benchmarks;

import java.io.IOException;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.List;

/** How long the cells of a node that is killed take to answer again, when its log is nearly as long as it gets. */
record Failover(String durability) implements Scenario {
    private static final Duration LOAD = Duration.ofSeconds(45);
    /** The default lease, and one more second. */
    private static final double AIM_SECONDS = 11;

    @Override
    public String name() {
        return durability + "-failover";
    }

    @Override
    public Row run(Setup setup) throws IOException, InterruptedException {
        try (SlowBucket bucket = new SlowBucket();
                Nodes nodes = Nodes.start(
                        3, bucket.member(setup.cellj()).with(List.of("CELLJ_DURABILITY=" + durability)), setup);
                HttpClient client = Server.newClient()) {
            nodes.createCells();
            long before = nodes.total();
            Wrk.Result load = nodes.write(LOAD);
            long start = System.nanoTime();
            nodes.get(0).kill();
            // One that was sent before its sender noticed the death may have run, and so fails.
            Thread.sleep(Duration.ofMillis(200));
            nodes.get(1).number(client, Route.READ.pathFor(nodes.share(0).getFirst()));
            double seconds = (System.nanoTime() - start) / 1e9;
            nodes.verify(load, before);
            return Row.atMost(this, "seconds from SIGKILL to an answer", seconds, AIM_SECONDS);
        }
    }
}
