package dev.cellj.spi.peer;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/**
 * Messages in both directions between two nodes, whole and in order. One thread at a time sends and one receives; any
 * may close. Those may be Workers' threads: they never touch a socket, and an interrupt harms no other exchange. An
 * array that has been sent or received belongs to its receiver.
 */
public interface Exchange extends AutoCloseable {
    /** No message is longer. */
    int MESSAGE_LIMIT_BYTES = 40 << 20;

    /**
     * Queues a message. It waits only while too much of what this end sent before is unread, so never for the first.
     * A transport that has no memory left for the message ends the exchange at both ends.
     */
    void send(byte[] message) throws IOException;

    /**
     * The next message. Completes on a thread that must not be kept waiting, and fails with an {@link IOException}: an
     * {@link java.io.EOFException} once the other end has closed, or a {@link NotDeliveredException}.
     */
    CompletableFuture<byte[]> next();

    /** Waits for {@link #next}. */
    default byte[] receive() throws IOException {
        try {
            return next().join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
        }
    }

    /** Ends both directions, and fails this end's waits. What it has sent is still delivered. Never blocks. */
    @Override
    void close();
}
