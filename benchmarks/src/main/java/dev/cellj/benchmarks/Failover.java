package dev.cellj.benchmarks;

import java.io.IOException;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.List;

/** How long the cells of a node that is killed take to answer again, when its log is nearly as long as it gets. */
record Failover(String durability) implements Scenario {
    private static final Duration LOAD = Duration.ofSeconds(45);
    /** Far more than a live cell takes, and less than a lease has left. */
    private static final Duration ORPHAN_WAIT = Duration.ofSeconds(3);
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
            awaitFirstOrphan(nodes.get(1), client);
            double seconds = (System.nanoTime() - start) / 1e9;
            nodes.verify(load, before);
            return Row.atMost(this, "seconds from SIGKILL to an answer", seconds, AIM_SECONDS);
        }
    }

    /** Rebalancing may have moved any cell, so the dead node's are known by having to be waited for. */
    private static void awaitFirstOrphan(Server survivor, HttpClient client) throws IOException, InterruptedException {
        for (String cell : Nodes.NAMES) {
            long sent = System.nanoTime();
            survivor.number(client, Route.READ.pathFor(cell));
            if (System.nanoTime() - sent > ORPHAN_WAIT.toNanos()) {
                return;
            }
        }
        throw new IOException("The node that was killed had no cell.");
    }
}
