package dev.cellj.benchmarks;

import java.io.IOException;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;

/** How long CellJ takes over the first request to a cell that is only on disk. */
record WakeEvictedCell() implements Scenario {
    private static final List<String> CELLS = Cells.fixed(2000).names(0, 0);
    private static final int WARM_UP_PASSES = 5;
    private static final int AIM_MILLIS = 2;
    private static final Duration EVICTION_TIME = Duration.ofSeconds(2);

    @Override
    public String name() {
        return "wake-evicted-cell";
    }

    @Override
    public Row run(Setup setup) throws IOException, InterruptedException {
        try (Server server = Server.start(setup.cellj().with("CELLJ_IDLE_EVICT_S", 1), setup.data())) {
            server.sum(Route.INCREMENT.pathsFor(CELLS));
            Thread.sleep(Server.SETTLING_TIME);
            for (int pass = 0; pass < WARM_UP_PASSES; pass++) {
                wakeEach(server);
                Thread.sleep(EVICTION_TIME);
            }
            // A wake may itself add to the log.
            Thread.sleep(Server.SETTLING_TIME);
            server.awaitQuiet();
            return Row.ofLatencies(this, wakeEach(server), AIM_MILLIS);
        }
    }

    private static Latencies wakeEach(Server server) throws IOException, InterruptedException {
        LongStream.Builder nanos = LongStream.builder();
        try (HttpClient client = Server.newClient()) {
            for (String cell : CELLS) {
                long start = System.nanoTime();
                long count = server.number(client, Route.READ.pathFor(cell));
                nanos.add(System.nanoTime() - start);
                // An instance that had stayed since the last pass would remember that pass's visit.
                long visits = server.number(client, Route.VISIT.pathFor(cell));
                if (count != 1 || visits != 1) {
                    throw new IOException("%s woke with a count of %d and %d visits, but both should be 1."
                            .formatted(cell, count, visits));
                }
            }
        }
        return Latencies.ofNanos(nanos.build());
    }
}
