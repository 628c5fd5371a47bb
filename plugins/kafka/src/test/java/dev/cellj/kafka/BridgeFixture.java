package dev.cellj.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.api.Env;
import dev.cellj.api.ExecutionContext;
import dev.cellj.api.queue.Message;
import dev.cellj.api.queue.MessageBatch;
import dev.cellj.api.queue.QueueConsumer;
import dev.cellj.harness.PluginNode;
import dev.cellj.kafkabroker.KafkaBroker;
import dev.cellj.kafkabroker.Topics;
import dev.cellj.queues.QueuesPlugin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** A node with the bridge, and a real broker. Each test has a topic and a group of its own. */
@ExtendWith(SharedBroker.Resolver.class)
abstract class BridgeFixture {
    static final String CONSUMES_INBOX = """
            "queues": {"consumers": [{"queue": "inbox", "max_batch_size": 100, "max_batch_timeout": 0}]}""";

    final RecordedLog log = new RecordedLog();
    final List<Message<byte[]>> inbox = Inbox.MESSAGES;

    @TempDir
    Path folder;

    KafkaBroker broker;
    Topics topics;
    PluginNode node;

    /** Of the topic, and of the group. */
    String name;

    @BeforeEach
    void startNode(SharedBroker shared, TestInfo test) throws IOException {
        broker = shared.broker();
        topics = shared.topics();
        name = test.getTestMethod().orElseThrow().getName();
        inbox.clear();
        node = newNode(Map.of());
    }

    @AfterEach
    void stopNode() {
        node.close();
        log.close();
    }

    PluginNode newNode(Map<String, String> settings) throws IOException {
        return PluginNode.start(
                List.of(new QueuesPlugin(), new KafkaPlugin()), settings, Files.createTempDirectory(folder, "node"));
    }

    /** Deploys a Worker that puts the messages of the queue "inbox" into {@link #inbox}. */
    void deployInbox() throws IOException {
        node.deploy("inbox", CONSUMES_INBOX, Inbox.class);
    }

    /** The key {@code client}, with more members, each led by a comma. */
    String client(String more) {
        return """
                "client": {"bootstrap.servers": "%s", "fetch.max.wait.ms": 20, "heartbeat.interval.ms": 100 %s}""".formatted(broker.address(), more);
    }

    /** The keys {@code client} and {@code client_secrets}, for the secret LOGIN. */
    String saslClient() {
        return """
                "client": {"bootstrap.servers": "%s", "security.protocol": "SASL_PLAINTEXT", "sasl.mechanism": "PLAIN"},
                "client_secrets": {"sasl.jaas.config": "LOGIN"}""".formatted(broker.saslAddress());
    }

    /** The clock runs at no more than its real speed meanwhile, as the broker's does. */
    void await(String what, BooleanSupplier condition) {
        node.advanceUntil(what, Duration.ofMillis(1), condition);
    }

    List<String> inboxTexts() {
        return inbox.stream().map(message -> text(message.body())).toList();
    }

    ProducerRecord<byte[], byte[]> record(int partition, byte[] value) {
        return new ProducerRecord<>(name, partition, null, value);
    }

    static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    static String text(byte[] bytes) {
        return new String(bytes, UTF_8);
    }

    public static final class Inbox extends PluginNode.EnvCapture implements QueueConsumer<byte[]> {
        static final List<Message<byte[]>> MESSAGES = new CopyOnWriteArrayList<>();

        public Inbox(Env env) {
            super(env);
        }

        @Override
        public void queue(MessageBatch<byte[]> batch, Env env, ExecutionContext ctx) {
            MESSAGES.addAll(batch.messages());
        }
    }
}
