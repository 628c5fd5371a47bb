package dev.cellj.api.queue;

import java.util.Collection;
import java.util.List;

/**
 * Sends to a queue. A call returns once its messages are durable, and sends all of them or none. It throws
 * {@link dev.cellj.api.ErrorCode#OVERLOADED} if the queue is full. Thread-safe.
 *
 * <p>A message has up to 128,000 bytes, with its key and headers. A batch has 1 to 100 messages, and 256,000 bytes.
 *
 * @param <T> the messages
 */
public interface QueueProducer<T> {
    /** Sends a copy of the message. */
    default void send(T message) {
        send(message, SendOptions.none());
    }

    /** Throws {@link IllegalArgumentException} if the message does not fit its content type. */
    default void send(T message, SendOptions options) {
        sendEach(List.of(new Outgoing<>(message, options)), SendOptions.none());
    }

    default void sendBatch(Collection<? extends T> messages) {
        sendBatch(messages, SendOptions.none());
    }

    default void sendBatch(Collection<? extends T> messages, SendOptions options) {
        sendEach(
                messages.stream()
                        .map(message -> new Outgoing<T>(message, SendOptions.none()))
                        .toList(),
                options);
    }

    /** Sends a batch whose messages have options of their own. These beat the batch's, and those the binding's delay. */
    void sendEach(List<Outgoing<T>> messages, SendOptions options);

    /**
     * A message with its options.
     *
     * @param <T> its body
     */
    record Outgoing<T>(T body, SendOptions options) {}
}
