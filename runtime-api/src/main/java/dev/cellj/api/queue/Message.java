package dev.cellj.api.queue;

/**
 * One delivery of a message. The first call that settles it counts.
 *
 * @param <T> its body
 */
public interface Message<T> {
    T body();

    /** Which delivery this is, from 1. */
    int attempts();

    /** Settles the message as done. */
    void ack();

    /** Settles the message as failed, so that it is delivered again. */
    void retry();
}
