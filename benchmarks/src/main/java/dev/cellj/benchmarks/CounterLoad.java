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
        Sample sample =
                new Sample(result.perSecond(), result.p50Millis(), result.p99Millis(), server.residentMebibytes());
        server.awaitQuiet();
        long after = server.sum(Route.READ.pathsFor(cells.names(round, result.sent())));
        verify(server.name(), result, after - before);
        return sample;
    }

    /** Requests that were under way when wrk stopped may or may not have been counted. */
    void verify(String server, Wrk.Result result, long growth) throws IOException {
        if (result.errors() > 0 || result.answered() == 0) {
            throw new IOException(
                    "%s gave %d answers, and wrk saw %d errors.".formatted(server, result.answered(), result.errors()));
        }
        long least = route == Route.INCREMENT ? result.answered() : 0;
        long most = route == Route.INCREMENT ? result.sent() : 0;
        if (growth < least || growth > most) {
            throw new IOException("The counters of %s grew by %d, but %d writes were acknowledged and %d were sent."
                    .formatted(server, growth, least, most));
        }
    }
}
