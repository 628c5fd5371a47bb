package dev.cellj.kafka;

import dev.cellj.spi.binding.Declaration;
import dev.cellj.spi.binding.DeployedWorker;
import dev.cellj.spi.queue.Queues;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import javax.security.auth.login.LoginException;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Makes Kafka clients with one Worker's settings. Thread-safe. */
final class Clients {
    private static final Map<String, Object> CONSUMER_DEFAULTS = Map.of(
            "enable.auto.commit",
            false,
            "auto.offset.reset",
            "earliest",
            "isolation.level",
            "read_committed",
            "allow.auto.create.topics",
            false,
            // What a poll brings is made durable together, and that costs much the same for one record as for many.
            "max.poll.records",
            Queues.MAX_SEND_MESSAGES,
            "fetch.max.bytes",
            Queues.MAX_SEND_BYTES);

    private static final Map<String, Object> PRODUCER_DEFAULTS = Map.of(
            "acks",
            "all",
            "enable.idempotence",
            true,
            "max.block.ms",
            10_000,
            "delivery.timeout.ms",
            60_000,
            // Room for any message of a queue, so that the topic's own limit decides.
            "max.request.size",
            2 * Queues.MAX_MESSAGE_BYTES);

    /** Names that do not resolve mean a missing broker, so a trial leaves them to be looked up in the background. */
    private static final Map<String, Object> TRIAL = Map.of("bootstrap.resolve.timeout.ms", 60_000);

    /** A client with one of these asks a server for its credentials as it is made. */
    private static final Set<String> REMOTE_LOGINS = Set.of("GSSAPI", "OAUTHBEARER");

    private final Declaration place;
    private final Map<String, String> settings;

    private Clients(Declaration place, Map<String, String> settings) {
        this.place = place;
        this.settings = settings;
    }

    static Clients of(Declaration kafka, DeployedWorker worker) {
        return new Clients(kafka, inPlugin(() -> ClientSettings.read(kafka, worker)));
    }

    Consumer<byte[], byte[]> newConsumer(String group) {
        return consumerWith(Map.of("group.id", group));
    }

    Producer<byte[], byte[]> newProducer() {
        return producerWith(Map.of());
    }

    /** Refuses settings that do not fit together, or that name what is not there, such as a key store. */
    void checkConsumer() {
        Map<String, Object> trial = new HashMap<>(TRIAL);
        // It never joins, but without a group the settings for one would go unchecked.
        trial.put("group.id", "trial");
        check(() -> consumerWith(trial).close(CloseOptions.timeout(Duration.ZERO)));
    }

    /** As {@link #checkConsumer}. */
    void checkProducer() {
        check(() -> producerWith(TRIAL).close(Duration.ZERO));
    }

    private void check(Runnable trial) {
        try {
            trial.run();
        } catch (KafkaException e) {
            boolean mayPass = Causes.of(e).anyMatch(LoginException.class::isInstance)
                    && REMOTE_LOGINS.contains(
                            settings.getOrDefault(SaslConfigs.SASL_MECHANISM, SaslConfigs.DEFAULT_SASL_MECHANISM));
            if (!mayPass) {
                throw place.error("has settings that the Kafka client refuses. " + Causes.describe(e));
            }
        }
    }

    private Consumer<byte[], byte[]> consumerWith(Map<String, Object> more) {
        return inPlugin(() -> new KafkaConsumer<>(
                merged(CONSUMER_DEFAULTS, ConsumerConfig.configDef(), more),
                new ByteArrayDeserializer(),
                new ByteArrayDeserializer()));
    }

    private Producer<byte[], byte[]> producerWith(Map<String, Object> more) {
        return inPlugin(() -> new KafkaProducer<>(
                merged(PRODUCER_DEFAULTS, ProducerConfig.configDef(), more),
                new ByteArraySerializer(),
                new ByteArraySerializer()));
    }

    private Map<String, Object> merged(Map<String, Object> defaults, ConfigDef client, Map<String, Object> more) {
        Map<String, Object> merged = new HashMap<>(defaults);
        merged.putAll(settings);
        merged.keySet().retainAll(client.names());
        merged.putAll(more);
        return merged;
    }

    /** The client and JAAS find their classes through the context class loader, which the client's threads inherit. */
    private static <T> T inPlugin(Supplier<T> work) {
        Thread thread = Thread.currentThread();
        ClassLoader outer = thread.getContextClassLoader();
        thread.setContextClassLoader(Clients.class.getClassLoader());
        try {
            return work.get();
        } finally {
            thread.setContextClassLoader(outer);
        }
    }
}
