package dev.cellj.queues;

import dev.cellj.api.queue.ContentType;
import java.time.Instant;
import java.util.List;

/** What {@code cellj queue} asks of a node. Each method throws for a queue that has had no message and has no consumer. */
interface QueueService {
    Queue.Summary info(String queue);

    List<Peeked> peek(String queue, int limit);

    long purge(String queue);

    void setPaused(String queue, boolean paused);

    int redrive(String queue);

    /**
     * A message as a person reads it.
     *
     * @param attempts how many deliveries it has had
     * @param body as JSON: bytes are in Base64
     */
    record Peeked(String id, Instant timestamp, int attempts, ContentType type, String body) {}
}
