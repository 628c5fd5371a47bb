package dev.cellj.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.http.HttpClient;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/**
 * How long a request takes that loads code which the node has never seen, and calls it.
 *
 * @param isolate {@code PROCESS} or {@code THREAD}
 * @param pause between an answer and the next load
 */
record WarmLoad(String name, Form form, String isolate, Duration pause, int aimMillis) implements Scenario {
    /** The project of the Worker that loads. */
    static final Path HOST = Path.of("loading");

    private static final int WARM_UP_LOADS = 20;
    private static final int TIMED_LOADS = 30;

    @Override
    public Row run(Setup setup) throws IOException, InterruptedException {
        List<byte[]> codes = new ArrayList<>();
        for (int number = 0; number < WARM_UP_LOADS + TIMED_LOADS; number++) {
            NumberWorker worker = new NumberWorker(number);
            codes.add(
                    form == Form.JAR
                            ? worker.jar(setup.data().resolve(name))
                            : worker.source().getBytes(UTF_8));
        }
        String path = (form == Form.JAR ? "/jar" : "/source") + "?isolate=" + isolate;
        try (Server server = Server.start(Contender.celljDev(HOST), setup.data());
                HttpClient client = Server.newClient()) {
            LongStream.Builder nanos = LongStream.builder();
            for (int number = 0; number < codes.size(); number++) {
                Thread.sleep(pause);
                long start = System.nanoTime();
                long answer = server.number(client, path, codes.get(number));
                nanos.add(System.nanoTime() - start);
                if (answer != number) {
                    throw new IOException("Load " + number + " answered " + answer + ".");
                }
            }
            return Row.ofLatencies(this, Latencies.ofNanos(nanos.build().skip(WARM_UP_LOADS)), aimMillis);
        }
    }

    enum Form {
        SOURCE,
        JAR
    }
}
