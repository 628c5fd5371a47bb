package dev.cellj.benchmarks;

import java.io.IOException;
import java.time.Duration;

/** HTTP requests from wrk to one route of the counter. */
record CounterLoad(Route route, Cells cells, int connections) implements Load {
    @Override
    public Sample run(Server server, int round, Duration length) throws IOException, InterruptedException {
        // This gives reads a row to find, and wakes any cell that was evicted while the other server had its round.
        long before = server.sum(Route.INCREMENT.pathsFor(cells.names(round, 0)));
        Wrk.Result result =
                Wrk.run(server.address(), route.pathFor(cells.prefix(round)), cells.count(), connections, length);
        Sample sample = result.sampleOf(server);
        server.awaitQuiet();
        long after = server.sum(Route.READ.pathsFor(cells.names(round, result.sent())));
        verify(server.name(), result, after - before);
        return sample;
    }

    void verify(String server, Wrk.Result result, long growth) throws IOException {
        result.verifyGrowth(server, growth, route == Route.INCREMENT ? 1 : 0);
    }
}
