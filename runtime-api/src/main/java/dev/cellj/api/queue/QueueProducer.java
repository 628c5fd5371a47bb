package dev.cellj.api.queue;

/**
 * Sends to a queue.
 *
 * @param <T> the messages
 */
public interface QueueProducer<T> {
    /** Sends a copy of the message, and returns once it is durable. */
    void send(T message);
}
