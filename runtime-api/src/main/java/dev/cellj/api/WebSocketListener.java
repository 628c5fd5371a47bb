package dev.cellj.api;

/**
 * Takes a socket's events, which start in the order received. If a message handler throws, that is logged and the
 * socket closes with code 1011.
 */
public interface WebSocketListener {
    default void webSocketMessage(WebSocket socket, String message) throws Exception {}

    default void webSocketMessage(WebSocket socket, byte[] message) throws Exception {}

    /** Runs once when the socket has ended, whichever side ended it. A dropped connection has code 1006. */
    default void webSocketClose(WebSocket socket, int code, String reason, boolean wasClean) throws Exception {}

    /** Runs before {@link #webSocketClose} if the peer broke the protocol or a limit. */
    default void webSocketError(WebSocket socket, Throwable error) throws Exception {}
}
