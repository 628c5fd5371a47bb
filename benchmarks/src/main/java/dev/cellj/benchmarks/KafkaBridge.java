package dev.cellj.benchmarks;

import dev.cellj.kafkabroker.KafkaBroker;
import dev.cellj.kafkabroker.Topics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.utils.Utils;

/** The rate at which the bridge moves a filled topic into a queue, beside that at which a bare consumer reads it. */
record KafkaBridge() implements Scenario {
    private static final String TOPIC = "filled";
    private static final int PARTITIONS = 4;
    private static final int RECORDS = 1_500_000;
    private static final int WARM_UP_RECORDS = 500_000;
    private static final int RECORDS_A_FILL = 100_000;
    private static final int VALUE_BYTES = 100;
    private static final Duration LOOK_INTERVAL = Duration.ofMillis(20);
    private static final Duration ROUND_LIMIT = Duration.ofMinutes(5);

    @Override
    public String name() {
        return "kafka-bridge";
    }

    @Override
    public Row run(Setup setup) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory(setup.data(), "kafka");
        try (KafkaBroker broker = KafkaBroker.startForSpeed(folder.resolve("broker"));
                Topics topics = new Topics(broker)) {
            fill(topics);
            bareNanos(topics, "warm-up");
            LongStream.Builder bare = LongStream.builder();
            LongStream.Builder bridged = LongStream.builder();
            for (int round = 0; round < setup.rounds(); round++) {
                String group = "bridge-" + round;
                Path project = writeProject(folder, broker, group);
                bare.add(bareNanos(topics, "bare-" + round));
                bridged.add(bridgedNanos(setup, topics, project, group));
            }
            double bridgedRate = medianRate(bridged);
            double bareRate = medianRate(bare);
            return Row.once(
                    this,
                    "records a second, bridge / bare consumer",
                    String.format(
                            Locale.ROOT,
                            "%,.0f / %,.0f | | %.2fx | | ",
                            bridgedRate,
                            bareRate,
                            bridgedRate / bareRate));
        } finally {
            Utils.delete(folder.toFile());
        }
    }

    private static void fill(Topics topics) {
        topics.create(TOPIC, PARTITIONS, Map.of());
        SplittableRandom random = new SplittableRandom(1);
        for (int written = 0; written < RECORDS; written += RECORDS_A_FILL) {
            topics.write(
                    IntStream.range(0, RECORDS_A_FILL)
                            .mapToObj(_ ->
                                    new ProducerRecord<>(TOPIC, bytes(random, Long.BYTES), bytes(random, VALUE_BYTES)))
                            .toList(),
                    Map.of());
        }
    }

    private static Path writeProject(Path parent, KafkaBroker broker, String group) throws IOException {
        Path project = Files.createDirectory(parent.resolve(group));
        Files.writeString(project.resolve("wrangler.jsonc"), """
                {"name": "bridge", "main": "App", "kafka": {"client": {"bootstrap.servers": "%s"},
                  "sources": [{"topic": "%s", "group": "%s", "queue": "inbox"}]}}""".formatted(broker.address(), TOPIC, group));
        Files.writeString(project.resolve("App.java"), """
                import dev.cellj.api.*;
                public final class App implements Worker {
                  public Response fetch(Request request, Env env, ExecutionContext ctx) { return Response.status(404); }
                }""");
        return project;
    }

    /** It fetches and commits as the bridge does, and keeps nothing. */
    private static long bareNanos(Topics topics, String group) throws IOException, InterruptedException {
        try (Consumer<byte[], byte[]> consumer = topics.newConsumer(Map.of(
                "group.id",
                group,
                "enable.auto.commit",
                false,
                "isolation.level",
                "read_committed",
                "max.poll.records",
                10_000))) {
            consumer.subscribe(List.of(TOPIC));
            return timed("bare", before -> {
                int count = consumer.poll(LOOK_INTERVAL).count();
                if (count > 0) {
                    consumer.commitSync();
                }
                return before + count;
            });
        }
    }

    private static long bridgedNanos(Setup setup, Topics topics, Path project, String group)
            throws IOException, InterruptedException {
        Contender node =
                Contender.celljDev(project).with(List.of("CELLJ_PLUGINS=../distribution/target/cellj/optional"));
        try (Server server = Server.start(node, setup.data())) {
            long nanos = timed("bridge", _ -> {
                Thread.sleep(LOOK_INTERVAL);
                return topics.committed(group);
            });
            String info = Programs.output("../cellj", "queue", "info", "inbox", "--json", "--data=" + server.data());
            if (!info.matches("(?s).*\"ready\": ?" + RECORDS + "\\b.*")) {
                throw new IOException("The queue should have " + RECORDS + " messages, but has " + info);
            }
            return nanos;
        }
    }

    /** How long the records after the warm-up take. */
    private static long timed(String reader, Progress progress) throws IOException, InterruptedException {
        long begun = System.nanoTime();
        long warmAtNanos = begun;
        long warmCount = 0;
        for (long count = 0; count < RECORDS; ) {
            if (System.nanoTime() - begun > ROUND_LIMIT.toNanos()) {
                throw new IOException("The %s reader has stopped at record %d.".formatted(reader, count));
            }
            count = progress.after(count);
            if (warmCount < WARM_UP_RECORDS) {
                warmCount = count;
                warmAtNanos = System.nanoTime();
            }
        }
        long nanos = (System.nanoTime() - warmAtNanos) * (RECORDS - WARM_UP_RECORDS) / (RECORDS - warmCount);
        System.err.printf(Locale.ROOT, "%-6s  %,.0f records a second%n", reader, rate(nanos / 1e6));
        return nanos;
    }

    private static double medianRate(LongStream.Builder nanos) {
        return rate(Latencies.ofNanos(nanos.build()).p50Millis());
    }

    private static double rate(double millis) {
        return (RECORDS - WARM_UP_RECORDS) * 1000.0 / millis;
    }

    private static byte[] bytes(SplittableRandom random, int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }

    private interface Progress {
        /** Waits a little, and says how many records are committed by then. */
        long after(long before) throws InterruptedException;
    }
}
