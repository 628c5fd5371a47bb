package dev.cellj.core.socket;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.EventStream;
import dev.cellj.api.Request;
import dev.cellj.api.WebSocket;
import dev.cellj.core.turn.Turns;
import dev.cellj.spi.time.Timekeeper;
import dev.cellj.values.Values;
import org.jspecify.annotations.Nullable;

/** Makes a node's sockets. */
public record Sockets(Timekeeper time, Values values, SendBudget budget) {
    /** The reason for a close of 1012 when a cell leaves its node. */
    public static final String MOVING = "The cell is moving";

    /** Throws {@link ErrorCode#BAD_REQUEST} unless the request asks for a WebSocket. */
    public static void requireUpgrade(Request request) {
        if (!request.headers().get("Upgrade").orElse("").equalsIgnoreCase("websocket")) {
            throw new CellJException(ErrorCode.BAD_REQUEST, "This address takes only WebSocket connections.");
        }
    }

    /** Notes that a handler has answered with the socket. */
    public static void markReturned(WebSocket socket) {
        if (socket instanceof SocketHandle handle) {
            handle.socket().markReturned();
        }
    }

    /** A socket that ends by itself unless its response reaches a client in good time. */
    public Socket accepted(Recipient recipient) {
        Socket socket = outbound(recipient);
        socket.expectConnection();
        return socket;
    }

    /** A socket that its maker connects, or else must {@linkplain #discard discard}. */
    public Socket outbound(Recipient recipient) {
        return new Socket(recipient, time, values, budget);
    }

    /** Ends an outbound socket that could not connect, telling no listener. */
    public void discard(Socket socket) {
        socket.mute();
        socket.abandon();
    }

    /** Server-sent events, carried by a new accepted socket. */
    public EventStream eventStream(Socket socket, @Nullable Turns origin) {
        return new SocketEventStream(socket, origin, time);
    }
}
