package dev.cellj.benchmarks;

import java.io.IOException;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.stream.LongStream;

/** How long {@code cellj dev} takes from a saved source to its answer. Every save since the start counts. */
record SaveToAnswer() implements Scenario {
    private static final int SAVES = 20;
    private static final int AIM_MILLIS = 1000;
    private static final Duration PAUSE = Duration.ofMillis(500);
    private static final Duration POLL_PAUSE = Duration.ofMillis(5);
    private static final Duration RELOAD_TIMEOUT = Duration.ofSeconds(30);

    @Override
    public String name() {
        return "dev-save";
    }

    @Override
    public Row run(Setup setup) throws IOException, InterruptedException {
        Path project = Files.createDirectories(setup.data().resolve(name()));
        Files.writeString(project.resolve("wrangler.jsonc"), NumberWorker.MANIFEST);
        save(project, 0);
        try (Server server = Server.start(Contender.celljDev(project), setup.data());
                HttpClient client = Server.newClient()) {
            LongStream.Builder nanos = LongStream.builder();
            for (int version = 1; version <= SAVES; version++) {
                Thread.sleep(PAUSE);
                long start = System.nanoTime();
                save(project, version);
                while (server.number(client, "/") != version) {
                    if (System.nanoTime() - start > RELOAD_TIMEOUT.toNanos()) {
                        throw new IOException("Save " + version + " was never served.");
                    }
                    Thread.sleep(POLL_PAUSE);
                }
                nanos.add(System.nanoTime() - start);
            }
            return Row.ofLatencies(this, Latencies.ofNanos(nanos.build()), AIM_MILLIS);
        }
    }

    /** In one step, so that no half-written file is compiled. */
    private static void save(Path project, int version) throws IOException {
        Path draft = Files.writeString(project.resolve("Main.tmp"), new NumberWorker(version).source());
        Files.move(draft, project.resolve("Main.java"), StandardCopyOption.ATOMIC_MOVE);
    }
}
