package dev.cellj.benchmarks;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** A server's resident set while it holds some number of cells or sockets. */
record Footprint(int count, double mebibytes) {
    /** A runtime hands freed memory back to the system in the background. */
    private static final Duration RELEASE_TIME = Duration.ofSeconds(1);

    /** Has the server collect its garbage first. */
    static Footprint of(Server server, int count) throws IOException, InterruptedException {
        server.sum(List.of("/collect"));
        Thread.sleep(RELEASE_TIME);
        Footprint footprint = new Footprint(count, server.residentMebibytes());
        System.err.printf(Locale.ROOT, "%-7s  %,7.1f MiB with %,d%n", server.name(), footprint.mebibytes, count);
        return footprint;
    }

    /** What each one beyond the smaller count has cost. */
    double kibibytesEachSince(Footprint smaller) throws IOException {
        if (mebibytes <= smaller.mebibytes) {
            throw new IOException(
                    "Memory did not grow from %s to %s, so noise hides the cost.".formatted(smaller, this));
        }
        return (mebibytes - smaller.mebibytes) * 1024 / (count - smaller.count);
    }
}
