package dev.cellj.api.queue;

import dev.cellj.api.Env;
import dev.cellj.api.ExecutionContext;

/**
 * A Worker that takes a queue's messages, each at least once.
 *
 * @param <T> the messages
 */
public interface QueueConsumer<T> {
    /** Handles a batch. Returning acknowledges the messages not yet settled; throwing retries them. */
    void queue(MessageBatch<T> batch, Env env, ExecutionContext ctx) throws Exception;
}
