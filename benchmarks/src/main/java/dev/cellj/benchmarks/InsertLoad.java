package dev.cellj.benchmarks;

import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** Adds rows to a table of D1. */
record InsertLoad(String path, int rowsEach) implements Load {
    /** Makes the tables if they are missing, and answers with the count of inserted rows. */
    private static final List<String> COUNT = List.of("/d1-prepare");

    @Override
    public Sample run(Server server, int round, Duration length) throws IOException, InterruptedException {
        long before = server.sum(COUNT);
        Wrk.Result result = Wrk.run(server.address(), path + "?key=", Integer.MAX_VALUE, CONNECTIONS, length);
        Sample sample = result.sampleOf(server);
        server.awaitQuiet();
        server.flushDisk();
        result.verifyGrowth(server.name(), server.sum(COUNT) - before, rowsEach);
        return sample;
    }
}
