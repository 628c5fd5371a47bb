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

    static String sendPath(String binding, int count) {
        return "/send?queue=" + binding + "&count=" + count;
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
        server.number(client, startPath(instances, steps, sleepMillis));
    }

    /** The nanoseconds until the consumer has had every message. */
    long deliver(int senders, int sends, int messagesEach) throws IOException, InterruptedException {
        return time(
                "/burst?senders=" + senders + "&sends=" + sends + "&count=" + messagesEach,
                "consumed",
                senders * sends * messagesEach);
    }

    /** The nanoseconds until each instance has come to the right sum. */
    long run(int instances, int steps, long sleepMillis) throws IOException, InterruptedException {
        return time(startPath(instances, steps, sleepMillis), "finished", instances);
    }

    private long time(String path, String counter, int growth) throws IOException, InterruptedException {
        long before = count(counter);
        long start = System.nanoTime();
        server.number(client, path);
        await(counter, before + growth);
        return System.nanoTime() - start;
    }

    private static String startPath(int instances, int steps, long sleepMillis) {
        return "/start?count=" + instances + "&steps=" + steps + "&sleep=" + sleepMillis;
    }

    @Override
    public void close() {
        client.close();
    }
}
