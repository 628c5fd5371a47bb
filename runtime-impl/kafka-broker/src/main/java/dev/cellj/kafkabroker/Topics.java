package dev.cellj.kafkabroker;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Plain clients of a broker, to fill topics and to see what is in them. Each call waits for a broker that is starting. */
public final class Topics implements AutoCloseable {
    private static final Logger CLIENT_LOG = Logger.getLogger("org.apache.kafka");
    private static final Duration POLL_TIME = Duration.ofMillis(50);

    private final String address;
    private final Admin admin;

    public Topics(KafkaBroker broker) {
        // Waiting for a broker is no news here.
        CLIENT_LOG.setLevel(Level.SEVERE);
        address = broker.address();
        admin = Admin.create(with(Map.of()));
    }

    public Admin admin() {
        return admin;
    }

    /** Returns once every partition has a leader that answers. */
    public void create(String topic, int partitions, Map<String, String> settings) {
        await(admin.createTopics(List.of(new NewTopic(topic, partitions, (short) 1).configs(settings)))
                .all());
        try (Consumer<byte[], byte[]> consumer = newConsumer(Map.of())) {
            consumer.endOffsets(IntStream.range(0, partitions)
                    .mapToObj(partition -> new TopicPartition(topic, partition))
                    .toList());
        }
    }

    /** Returns once the broker has acknowledged them all. */
    public void write(List<ProducerRecord<byte[], byte[]>> records, Map<String, ?> settings) {
        try (Producer<byte[], byte[]> producer = newProducer(settings)) {
            records.stream().map(producer::send).toList().forEach(Topics::await);
        }
    }

    /** All that the topic holds now. */
    public List<ConsumerRecord<byte[], byte[]>> read(String topic) {
        try (Consumer<byte[], byte[]> consumer = newConsumer(Map.of("fetch.max.wait.ms", 10))) {
            List<TopicPartition> partitions = consumer.partitionsFor(topic).stream()
                    .map(partition -> new TopicPartition(topic, partition.partition()))
                    .toList();
            consumer.assign(partitions);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
            while (ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
                consumer.poll(POLL_TIME).forEach(records::add);
            }
            return records;
        }
    }

    /** The sum of the group's committed offsets. */
    public long committed(String group) {
        return await(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata()).values().stream()
                .mapToLong(OffsetAndMetadata::offset)
                .sum();
    }

    /** The ids of the members of a group that exists. */
    public List<String> members(String group) {
        return await(admin.describeConsumerGroups(List.of(group)).all()).values().stream()
                .flatMap(description -> description.members().stream())
                .map(MemberDescription::consumerId)
                .toList();
    }

    public Producer<byte[], byte[]> newProducer(Map<String, ?> settings) {
        return new KafkaProducer<>(with(settings), new ByteArraySerializer(), new ByteArraySerializer());
    }

    /** One that starts at the earliest offset. */
    public Consumer<byte[], byte[]> newConsumer(Map<String, ?> settings) {
        Map<String, Object> all = with(settings);
        all.put("auto.offset.reset", "earliest");
        return new KafkaConsumer<>(all, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }

    private Map<String, Object> with(Map<String, ?> settings) {
        Map<String, Object> all = new HashMap<>(settings);
        all.put("bootstrap.servers", address);
        all.put("reconnect.backoff.max.ms", 100);
        all.put("retry.backoff.max.ms", 100);
        return all;
    }

    private static <T> T await(Future<T> result) {
        try {
            return result.get();
        } catch (ExecutionException e) {
            throw new IllegalStateException("The broker did not do as it was asked.", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while waiting for the broker.", e);
        }
    }
}
