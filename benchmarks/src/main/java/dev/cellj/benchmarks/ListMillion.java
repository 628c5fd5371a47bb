package dev.cellj.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.LongStream;

/**
 * The time of a page among a million keys, beside that of the same page among a thousand.
 *
 * @param binding {@code kv} or {@code r2}
 */
record ListMillion(String binding) implements Scenario {
    private static final int PAGE_KEYS = 1000;
    private static final int PAGES = 1000;
    private static final int KEYS_A_FILL = 20_000;
    private static final int WARM_UP_PAGES = 500;
    private static final int TIMED_PAGES = 1000;
    private static final long SEED = 1;
    private static final double AIM_RATIO = 1.5;

    @Override
    public String name() {
        return binding + "-list-million";
    }

    @Override
    public Row run(Setup setup) throws IOException, InterruptedException {
        try (Server server = Server.start(Match.STORAGE.cellj(setup), setup.data());
                HttpClient client = Server.newClient()) {
            Listing few = new Listing(server, client, binding + "-few");
            Listing many = new Listing(server, client, binding);
            few.fill(PAGE_KEYS);
            many.fill(PAGES * PAGE_KEYS);
            Thread.sleep(Server.SETTLING_TIME);
            server.awaitQuiet();
            List<String> cursors = many.cursors();
            Random random = new Random(SEED);
            LongStream.Builder fewNanos = LongStream.builder();
            LongStream.Builder manyNanos = LongStream.builder();
            for (int i = 0; i < WARM_UP_PAGES + TIMED_PAGES; i++) {
                int number = random.nextInt(PAGES);
                manyNanos.add(many.page(number, cursors.get(number)).nanos());
                fewNanos.add(few.page(0, "").nanos());
            }
            return Row.ratio(
                    this,
                    "ms, a million / a thousand keys",
                    warmMedianMillis(manyNanos),
                    warmMedianMillis(fewNanos),
                    AIM_RATIO);
        }
    }

    private static double warmMedianMillis(LongStream.Builder nanos) {
        return Latencies.ofNanos(nanos.build().skip(WARM_UP_PAGES)).p50Millis();
    }

    private record Page(long nanos, String nextCursor) {}

    /** One namespace or bucket, whose keys are numbered from 0. */
    private record Listing(Server server, HttpClient client, String store) {
        void fill(int keys) throws IOException, InterruptedException {
            long start = System.nanoTime();
            for (int from = 0; from < keys; from += KEYS_A_FILL) {
                server.bytes(
                        client, "/fill?store=" + store + "&from=" + from + "&to=" + Math.min(keys, from + KEYS_A_FILL));
            }
            System.err.printf(
                    Locale.ROOT, "%-6s  %,d keys put in %.1f s%n", store, keys, (System.nanoTime() - start) / 1e9);
        }

        /** Where each page starts. Reading them all also proves that every key is there. */
        List<String> cursors() throws IOException, InterruptedException {
            List<String> cursors = new ArrayList<>(List.of(""));
            for (int number = 0; number < PAGES; number++) {
                cursors.add(page(number, cursors.getLast()).nextCursor());
            }
            if (!cursors.removeLast().isEmpty()) {
                throw new IOException("The listing goes on past its last key.");
            }
            return cursors;
        }

        Page page(int number, String cursor) throws IOException, InterruptedException {
            int from = number * PAGE_KEYS;
            String[] answer = server.text(
                            client,
                            "/page?store=" + store + "&from=" + from + "&to=" + (from + PAGE_KEYS) + "&cursor="
                                    + URLEncoder.encode(cursor, UTF_8))
                    .split(" ", 2);
            return new Page(Long.parseLong(answer[0]), answer[1]);
        }
    }
}
