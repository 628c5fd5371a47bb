package dev.cellj.kafka;

import dev.cellj.api.queue.ContentType;
import dev.cellj.api.queue.MessageHeader;
import dev.cellj.spi.queue.Envelope;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Converts between records and messages. No byte changes, and what is null stays apart from what is empty. */
final class Records {
    private Records() {}

    static Envelope toEnvelope(ConsumerRecord<byte[], byte[]> record) {
        Optional<byte[]> key = Optional.ofNullable(record.key());
        List<MessageHeader> headers = Stream.of(record.headers().toArray())
                .map(header -> new MessageHeader(header.key(), Optional.ofNullable(header.value())))
                .toList();
        return record.value() == null
                ? new Envelope(ContentType.NONE, new byte[0], key, headers)
                : new Envelope(ContentType.BYTES, record.value(), key, headers);
    }

    static ProducerRecord<byte[], byte[]> toRecord(Envelope message, String topic) {
        ProducerRecord<byte[], byte[]> record = new ProducerRecord<>(
                topic, message.key().orElse(null), message.type() == ContentType.NONE ? null : message.body());
        for (MessageHeader header : message.headers()) {
            record.headers().add(header.name(), header.value().orElse(null));
        }
        return record;
    }
}
