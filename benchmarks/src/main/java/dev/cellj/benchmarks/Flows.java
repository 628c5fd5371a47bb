package dev.cellj.benchmarks;

import java.io.IOException;
import java.net.http.HttpClient;
import java.time.Duration;

/** The Worker that has queues and a workflow, on either server. */
record Flows(Server server, HttpClient client) implements AutoCloseable {
    static final int BATCH = 100;

    private static final Duration POLL = Duration.ofMillis(5);
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    Flows(Server server) {
        this(server, Server.newClient());
    }

    /** A path to which wrk adds a number. */
    static String sendPath(String binding, int count) {
        return "/send?queue=" + binding + "&count=" + count + "&key=";
    }

    long count(String what) throws IOException, InterruptedException {
        return server.number(client, "/" + what);
    }

    void await(String what, long least) throws IOException, InterruptedException {
        long start = System.nanoTime();
        while (count(what) < least) {
            if (System.nanoTime() - start > PATIENCE.toNanos()) {
                throw new IOException("%s has %s %d, and not %d.".formatted(server.name(), what, count(what), least));
            }
            Thread.sleep(POLL);
        }
    }

    void send(String binding, int count) throws IOException, InterruptedException {
        server.number(client, sendPath(binding, count));
    }

    void start(int instances, int steps, long sleepMillis) throws IOException, InterruptedException {
        server.number(client, "/start?count=" + instances + "&steps=" + steps + "&sleep=" + sleepMillis);
    }

    /** How many nanoseconds they take together, until each has come to the right sum. */
    long run(int instances, int steps, long sleepMillis) throws IOException, InterruptedException {
        long before = count("finished");
        long start = System.nanoTime();
        start(instances, steps, sleepMillis);
        await("finished", before + instances);
        return System.nanoTime() - start;
    }

    @Override
    public void close() {
        client.close();
    }
}
