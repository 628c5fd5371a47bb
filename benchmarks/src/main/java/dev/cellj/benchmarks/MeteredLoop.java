package dev.cellj.benchmarks;

import java.io.IOException;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.util.Locale;
import java.util.stream.LongStream;

/** The time of a tight loop in an isolate, beside that of the same source in a deployed Worker. */
record MeteredLoop() implements Scenario {
    private static final int WARM_UP_CALLS = 5;
    private static final int TIMED_CALLS = 15;
    private static final int AIM_RATIO = 2;

    @Override
    public String name() {
        return "metered-loop";
    }

    @Override
    public Row run(Setup setup) throws IOException, InterruptedException {
        byte[] source = Files.readAllBytes(WarmLoad.HOST.resolve("loading/Loop.java"));
        try (Server server = Server.start(Contender.celljDev(WarmLoad.HOST), setup.data());
                HttpClient client = Server.newClient()) {
            LongStream.Builder deployedNanos = LongStream.builder();
            LongStream.Builder loadedNanos = LongStream.builder();
            for (int seed = 0; seed < WARM_UP_CALLS + TIMED_CALLS; seed++) {
                long start = System.nanoTime();
                long deployed = server.number(client, "/deployed-loop?seed=" + seed);
                long between = System.nanoTime();
                long loaded = server.number(client, "/loaded-loop?seed=" + seed, source);
                loadedNanos.add(System.nanoTime() - between);
                deployedNanos.add(between - start);
                if (loaded != deployed) {
                    throw new IOException(
                            "The loop gave %d when loaded, but %d when deployed.".formatted(loaded, deployed));
                }
            }
            double loadedMillis = warmMedianMillis(loadedNanos);
            double deployedMillis = warmMedianMillis(deployedNanos);
            double ratio = loadedMillis / deployedMillis;
            return Row.once(
                    this,
                    "ms, loaded / deployed",
                    String.format(
                            Locale.ROOT,
                            "%.0f / %.0f | | %.2fx | at most %dx | %s",
                            loadedMillis,
                            deployedMillis,
                            ratio,
                            AIM_RATIO,
                            ratio <= AIM_RATIO ? "yes" : "no"));
        }
    }

    private static double warmMedianMillis(LongStream.Builder nanos) {
        return Latencies.ofNanos(nanos.build().skip(WARM_UP_CALLS)).p50Millis();
    }
}
