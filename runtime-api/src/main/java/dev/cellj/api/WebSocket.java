package dev.cellj.api;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * This side of a WebSocket. Messages keep their order, and leave a cell only once its earlier writes are durable.
 *
 * <p>Sending never blocks. A peer that lets 16 MiB queue up is cut off, which its close handler hears of. A message
 * may have 32 MiB.
 */
public interface WebSocket {
    /**
     * Queues a text message. If the peer has just gone, the message is dropped.
     *
     * @throws IllegalStateException after {@link #close}, or once the close handler has been called
     */
    void send(String message);

    /** As {@link #send(String)}, for a copy of a binary message. */
    void send(byte[] message);

    /**
     * Closes the socket after the queued messages. Closing twice does nothing.
     *
     * @param code from 1000 to 4999, but not 1004, 1005, 1006 or 1015
     * @param reason of at most 123 UTF-8 bytes
     */
    void close(int code, String reason);

    /** Closes normally, with code 1000. */
    default void close() {
        close(1000, "");
    }

    /** Whether neither side has closed the socket. */
    boolean isOpen();

    /** How much has been sent here but not yet handed to the network. */
    long bufferedBytes();

    /** Keeps a copy of the value, of at most 16,384 bytes, until the socket ends. It survives hibernation. */
    void serializeAttachment(@Nullable Object value);

    /** A copy of the attachment. */
    default <T> Optional<T> deserializeAttachment(Class<T> type) {
        return deserializeAttachment(TypeOf.of(type));
    }

    /** As {@link #deserializeAttachment(Class)}, for a generic type. */
    <T> Optional<T> deserializeAttachment(TypeOf<T> type);
}
