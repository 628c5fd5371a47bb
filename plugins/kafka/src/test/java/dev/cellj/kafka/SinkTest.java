package dev.cellj.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.cellj.api.queue.ContentType;
import dev.cellj.api.queue.QueueProducer;
import dev.cellj.api.queue.QueueProducer.Outgoing;
import dev.cellj.api.queue.SendOptions;
import dev.cellj.fixtures.Eventually;
import dev.cellj.harness.Bytes;
import dev.cellj.kafkabroker.KafkaBroker;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.header.Header;
import org.junit.jupiter.api.Test;

class SinkTest extends BridgeFixture {
    private static final String DEAD_LETTERS = ", \"dead_letter_queue\": \"inbox\"";
    private static final Map<String, String> SMALL_TOPIC = Map.of("max.message.bytes", "20000");

    @Test
    void keysHeadersAndTombstonesCarryOver() throws IOException {
        name += "Outwards";
        topics.create(name, 1, Map.of());

        SendOptions none = SendOptions.none();
        deploySink(client(""), "")
                .sendEach(
                        List.of(
                                new Outgoing<>(
                                        Bytes.random(100),
                                        none.key("ada").header("trace", "a").header("trace", "b")),
                                new Outgoing<>(Map.of("count", 2), none),
                                new Outgoing<>("plain", none.contentType(ContentType.TEXT)),
                                new Outgoing<>(
                                        Optional.empty(), none.key("gone").contentType(ContentType.NONE))),
                        none);
        await("all are in the topic", () -> topics.read(name).size() == 4);

        List<ConsumerRecord<byte[], byte[]>> records = topics.read(name);
        assertThat(records)
                .extracting(ConsumerRecord::key, ConsumerRecord::value)
                .containsExactly(
                        tuple(bytes("ada"), Bytes.random(100)),
                        tuple(null, bytes("{\"count\":2}")),
                        tuple(null, bytes("plain")),
                        tuple(bytes("gone"), null));
        assertThat(records.getFirst().headers())
                .extracting(Header::key, header -> text(header.value()))
                .containsExactly(tuple("trace", "a"), tuple("trace", "b"));
    }

    @Test
    void aMissingTopicHoldsMessagesWithoutUsingUpAttempts() throws IOException {
        deployInbox();
        List<String> sent = IntStream.range(0, 100).mapToObj(Integer::toString).toList();
        deploySink(client(", \"max.block.ms\": 700"), DEAD_LETTERS)
                .sendBatch(sent.stream().map(BridgeFixture::bytes).toList());
        await("the sink is held up", () -> log.has("to topic '" + name + "' is held up"));

        topics.create(name, 1, Map.of());
        await("all are in the topic", () -> topicTexts().size() >= sent.size());

        assertThat(topicTexts()).containsExactlyInAnyOrderElementsOf(sent);
        assertThat(inbox).isEmpty();
    }

    @Test
    void aRecordThatIsTooLargeGoesToTheDeadLetterQueue() throws IOException {
        topics.create(name, 1, SMALL_TOPIC);
        deployInbox();

        // The last is tiny enough for the producer to pack it with the large one.
        deploySink(client(", \"request.timeout.ms\": 900, \"delivery.timeout.ms\": 1000"), DEAD_LETTERS)
                .sendBatch(List.of(bytes("before"), Bytes.random(30_000), bytes("!")));
        await("all are somewhere", () -> inbox.size() == 1 && topicTexts().contains("!"));

        assertThat(inbox.getFirst().body()).isEqualTo(Bytes.random(30_000));
        assertThat(topicTexts()).containsOnly("before", "!");
        assertThat(log.with("refuses message " + inbox.getFirst().id())).hasSize(1);
    }

    @Test
    void anInvalidRecordDoesNotTakeItsBatchWithIt() throws IOException {
        topics.create(name, 1, Map.of("cleanup.policy", "compact"));
        deployInbox();

        SendOptions none = SendOptions.none();
        deploySink(client(", \"linger.ms\": 100"), DEAD_LETTERS)
                .sendEach(
                        List.of(new Outgoing<>(bytes("keyed"), none.key("k")), new Outgoing<>(bytes("keyless"), none)),
                        none);
        await("both are somewhere", () -> inbox.size() + topicTexts().size() == 2);

        assertThat(inboxTexts()).containsExactly("keyless");
        assertThat(topicTexts()).containsExactly("keyed");
    }

    @Test
    void withoutADeadLetterQueueARefusedRecordWaitsForTheTopicToTakeIt() throws Exception {
        topics.create(name, 1, SMALL_TOPIC);
        deploySink(client(""), "").sendBatch(List.of(Bytes.random(30_000), Bytes.random(100)));
        await("it is reported", () -> log.has("It stays in the queue"));
        assertThat(topics.read(name)).hasSize(1);

        AlterConfigOp raise =
                new AlterConfigOp(new ConfigEntry("max.message.bytes", "50000"), AlterConfigOp.OpType.SET);
        topics.admin()
                .incrementalAlterConfigs(Map.of(new ConfigResource(ConfigResource.Type.TOPIC, name), List.of(raise)))
                .all()
                .get();
        node.advanceUntil(
                "it is in the topic",
                Duration.ofMillis(50),
                () -> topics.read(name).size() > 1);

        assertThat(topics.read(name))
                .extracting(ConsumerRecord::value)
                .containsExactly(Bytes.random(100), Bytes.random(30_000));
    }

    @Test
    void aCrashDuringADeliveryLosesNothing() throws IOException {
        // The topic is missing, so the delivery waits.
        deploySink(client(", \"client.id\": \"" + name + "\""), "").send(bytes("in flight"));
        await("the delivery has begun", () -> hasThread("kafka-producer-network-thread | " + name));

        node = node.crash();
        Eventually.await("the producer has closed", () -> !hasThread("kafka-producer-network-thread | " + name));
        topics.create(name, 1, Map.of());
        deploySink(client(""), "");
        node.advanceUntil(
                "it is in the topic", Duration.ofSeconds(5), () -> !topicTexts().isEmpty());

        assertThat(topicTexts()).containsOnly("in flight");
    }

    @Test
    void aWrongPasswordHoldsMessagesUntilItIsPutRight() throws IOException {
        topics.create(name, 1, Map.of());
        Map<String, String> settings = new ConcurrentHashMap<>(Map.of("SECRET_LOGIN", KafkaBroker.login("wrong")));
        node.close();
        node = newNode(settings);
        deploySink("\"secrets\": {\"required\": [\"LOGIN\"]},", saslClient(), "")
                .send(bytes("private"));
        await("the refusal is reported", () -> log.has("will try again. Authentication failed"));

        settings.put("SECRET_LOGIN", KafkaBroker.login(KafkaBroker.PASSWORD));
        deploySink("\"secrets\": {\"required\": [\"LOGIN\"]},", saslClient(), "");
        node.advanceUntil(
                "it is in the topic", Duration.ofMillis(50), () -> !topicTexts().isEmpty());

        assertThat(topicTexts()).containsExactly("private");
    }

    private QueueProducer<Object> deploySink(String client, String moreOfSink) throws IOException {
        return deploySink("", client, moreOfSink);
    }

    private QueueProducer<Object> deploySink(String otherKeys, String client, String moreOfSink) throws IOException {
        return node.deploy(otherKeys + """
                        "queues": {"producers": [{"binding": "OUTBOX", "queue": "outbox"}]},
                        "kafka": {%s, "sinks": [{"queue": "outbox", "topic": "%s" %s}]}""".formatted(client, name, moreOfSink)).queue("OUTBOX", Object.class);
    }

    private List<String> topicTexts() {
        return topics.read(name).stream().map(record -> text(record.value())).toList();
    }

    private static boolean hasThread(String name) {
        return Thread.getAllStackTraces().keySet().stream()
                .anyMatch(thread -> thread.getName().equals(name));
    }
}
