package dev.cellj.api.queue;

import java.time.Duration;
import java.util.Iterator;
import java.util.List;

/**
 * Messages that are delivered together.
 *
 * @param <T> their bodies
 */
public interface MessageBatch<T> extends Iterable<Message<T>> {
    /** The queue's name. */
    String queue();

    /** At least one. */
    List<Message<T>> messages();

    @Override
    default Iterator<Message<T>> iterator() {
        return messages().iterator();
    }

    /** Acknowledges those that are not settled yet. */
    default void ackAll() {
        forEach(Message::ack);
    }

    /** Retries those that are not settled yet. */
    default void retryAll() {
        forEach(Message::retry);
    }

    /** As {@link #retryAll()}, with a delay. */
    default void retryAll(Duration delay) {
        forEach(message -> message.retry(delay));
    }
}
