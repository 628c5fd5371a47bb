package dev.cellj.kafka;

import dev.cellj.api.CellJException;
import dev.cellj.spi.binding.PluginScope;
import dev.cellj.spi.queue.Envelope;
import dev.cellj.spi.queue.Queues;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;

/** Puts what one poll has brought into a queue, in as few sends as the queue's limits allow. */
record Intake(Queues queues, PluginScope scope, String queue) {
    /**
     * What was left out. Every record of a partition before the first that is left out is durable.
     *
     * @param oversized for some partitions, the first record that no queue takes; those after it were not tried
     * @param unsent in order, the records that the failure has kept out
     */
    record Outcome(List<Item> oversized, List<Item> unsent, Optional<CellJException> failure) {}

    /** A record, as a message. */
    record Item(TopicPartition partition, long offset, Envelope envelope, long sizeBytes) {}

    Outcome take(ConsumerRecords<byte[], byte[]> records) {
        List<Item> oversized = new ArrayList<>();
        List<Item> items = new ArrayList<>(records.count());
        for (TopicPartition partition : records.partitions()) {
            for (ConsumerRecord<byte[], byte[]> record : records.records(partition)) {
                Envelope envelope = Records.toEnvelope(record);
                Item item = new Item(partition, record.offset(), envelope, envelope.sizeBytes());
                if (item.sizeBytes() > Queues.MAX_MESSAGE_BYTES) {
                    oversized.add(item);
                    break;
                }
                items.add(item);
            }
        }
        for (int sent = 0; sent < items.size(); ) {
            List<Item> unsent = items.subList(sent, items.size());
            List<Envelope> batch = firstBatchOf(unsent);
            try {
                queues.send(scope, queue, batch);
            } catch (CellJException e) {
                return new Outcome(oversized, unsent, Optional.of(e));
            }
            sent += batch.size();
        }
        return new Outcome(oversized, List.of(), Optional.empty());
    }

    private static List<Envelope> firstBatchOf(List<Item> items) {
        List<Envelope> batch = new ArrayList<>();
        long sizeBytes = 0;
        for (Item item : items) {
            sizeBytes += item.sizeBytes();
            if (sizeBytes > Queues.MAX_SEND_BYTES || batch.size() == Queues.MAX_SEND_MESSAGES) {
                break;
            }
            batch.add(item.envelope());
        }
        return batch;
    }
}
