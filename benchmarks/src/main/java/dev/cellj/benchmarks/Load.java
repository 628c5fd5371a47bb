package dev.cellj.benchmarks;

import java.io.IOException;
import java.time.Duration;

/** A way to keep a server busy. */
interface Load {
    /** What a load of small requests to a binding keeps open. */
    int CONNECTIONS = 64;

    /**
     * Measures one round, and checks that the server did the work.
     *
     * @param round a number that no earlier round on this server had
     * @throws IOException if the server failed a request or gave a wrong answer, so that its figures mean nothing
     */
    Sample run(Server server, int round, Duration length) throws IOException, InterruptedException;
}
