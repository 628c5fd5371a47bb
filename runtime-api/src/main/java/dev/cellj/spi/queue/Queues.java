package dev.cellj.spi.queue;

import dev.cellj.spi.binding.Declaration;
import dev.cellj.spi.binding.DeployedWorker;
import dev.cellj.spi.binding.PluginScope;
import java.util.List;

/** Lets other plugins feed and drain queues. The plugin {@code queues} supplies it, and {@link dev.cellj.spi.Host#ports} has it. */
public interface Queues extends AutoCloseable {
    /** The most that {@link #send} takes of one message, which is more than a Worker may send. */
    int MAX_MESSAGE_BYTES = 2_000_000;

    /** The most that it takes of all messages together. */
    int MAX_SEND_BYTES = 8 << 20;

    int MAX_SEND_MESSAGES = 10_000;

    /** The queue's name that a manifest gives. Throws if it is none. */
    String nameOf(Declaration queue);

    /**
     * Adds all of the messages or none, and returns once they are durable.
     *
     * @throws dev.cellj.api.CellJException {@code OVERLOADED} if the queue is full
     */
    void send(PluginScope scope, String queue, List<Envelope> messages);

    /** Makes the sink the queue's one consumer, for as long as that version of the Worker serves. Call it while binding. */
    void consume(DeployedWorker worker, Declaration queue, QueueSink sink);

    @Override
    default void close() {}
}
