package dev.cellj.spi.socket;

import org.jspecify.annotations.Nullable;

/**
 * A Worker's end of a WebSocket, as the transport that carries it sees it. The end keeps the bounded send queue; the
 * transport does the framing, pings and the closing handshake.
 */
public interface SocketEnd {
    /**
     * Gives the end its connection, which then calls {@link #poll}.
     *
     * @throws IllegalStateException if it has one already, or has given up waiting for one
     */
    void connect(Link link);

    /**
     * The next frame to send, for one thread at a time. After null, the next frame comes with one {@link Link#wake}.
     * Nothing follows a close.
     */
    @Nullable
    Frame poll();

    /** Hands over a received message, from one thread at a time. Blocks while too many await their handlers. */
    void receive(Frame.Data message);

    /**
     * Says that the connection is over, or will never be made. The first call counts. May block.
     *
     * @param error how the peer broke the protocol or a limit, if it did
     */
    void ended(int code, String reason, boolean wasClean, @Nullable Throwable error);

    /** A transport's connection. Its methods are called on any thread, and neither block nor throw. */
    interface Link {
        /** There is something to poll. */
        void wake();

        /** Cuts the connection, even if a write is stuck. {@link #ended} must follow. */
        void abort();
    }

    /** What the {@link dev.cellj.api.WebSocket} of an upgrade response also implements. */
    interface Source {
        SocketEnd end();
    }
}
