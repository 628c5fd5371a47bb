package dev.cellj.api.queue;

/**
 * Messages that are delivered together.
 *
 * @param <T> their bodies
 */
public interface MessageBatch<T> extends Iterable<Message<T>> {
    /** The queue's name. */
    String queue();
}
