package dev.cellj.kafka;

import dev.cellj.spi.binding.Binding;
import dev.cellj.spi.binding.BindingProvider;
import dev.cellj.spi.binding.Declaration;
import dev.cellj.spi.binding.DeployedWorker;
import dev.cellj.spi.queue.Queues;
import dev.cellj.spi.queue.SinkSettings;
import dev.cellj.spi.time.Timekeeper;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Turns a manifest's {@code kafka} into sources and sinks, which run for as long as that version serves. */
final class Bridge implements BindingProvider, AutoCloseable {
    /** Each source and each sink has a client of its own, with threads and buffers. */
    private static final int MAX_ENTRIES = 64;

    private static final Duration STOP_TIME = Duration.ofSeconds(5);

    private final Queues queues;
    private final Timekeeper time;
    private final Set<Thread> readers = ConcurrentHashMap.newKeySet();

    Bridge(Queues queues, Timekeeper time) {
        this.queues = queues;
        this.time = time;
    }

    @Override
    public Map<String, Binding> bind(Declaration kafka, DeployedWorker worker) {
        kafka.allowOnly("client", "client_secrets", "sources", "sinks");
        List<Declaration> sources = entries(kafka, "sources");
        List<Declaration> sinks = entries(kafka, "sinks");
        Clients clients = Clients.of(kafka, worker);
        if (!sources.isEmpty()) {
            clients.checkConsumer();
        }
        if (!sinks.isEmpty()) {
            clients.checkProducer();
        }
        List<Link> fed =
                sources.stream().map(entry -> addSource(entry, clients, worker)).toList();
        for (Declaration entry : sinks) {
            if (fed.contains(addSink(entry, clients, worker))) {
                throw entry.error("writes to the topic that feeds its queue, so every message would circle for ever.");
            }
        }
        return Map.of();
    }

    /** Waits for the sources to leave their groups, which would otherwise wait for them to time out. */
    @Override
    public void close() {
        long start = time.nanoTime();
        try {
            for (Thread reader : readers) {
                var _ = reader.join(STOP_TIME.minusNanos(time.nanoTime() - start));
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private Link addSource(Declaration entry, Clients clients, DeployedWorker worker) {
        entry.allowOnly("topic", "group", "queue");
        Link link = Link.of(entry, queues);
        String group = entry.required("group").text();
        if (group.isBlank()) {
            throw entry.required("group").mismatch("the name of a consumer group");
        }
        Source source = new Source(link, group, new Intake(queues, worker.scope(), link.queue()), clients, time);
        // Two readers in one group would each get a part of the topic, and neither would know.
        worker.offer(Source.class, source.name(), source, entry);
        worker.whenServing(() -> start(source, link));
        return link;
    }

    private Link addSink(Declaration entry, Clients clients, DeployedWorker worker) {
        entry.allowOnly(Stream.concat(Stream.of("queue", "topic"), SinkSettings.KEYS.stream())
                .toArray(String[]::new));
        Link link = Link.of(entry, queues);
        Sink sink = new Sink(link, Sink.DEFAULTS.overriddenBy(entry, queues), clients, time);
        queues.consume(worker, entry.required("queue"), sink);
        worker.whenStopped(sink::close);
        return link;
    }

    private void start(Source source, Link link) {
        Thread reader = time.newThread("cellj-kafka-" + link.topic(), () -> {
            try {
                source.run();
            } finally {
                readers.remove(Thread.currentThread());
            }
        });
        reader.setContextClassLoader(Bridge.class.getClassLoader());
        readers.add(reader);
        reader.start();
    }

    private static List<Declaration> entries(Declaration kafka, String key) {
        List<Declaration> entries = kafka.items(key);
        if (entries.size() > MAX_ENTRIES) {
            throw kafka.required(key).error("has %d entries, but may have %d.".formatted(entries.size(), MAX_ENTRIES));
        }
        return entries;
    }
}
