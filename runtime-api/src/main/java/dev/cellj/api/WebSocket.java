package dev.cellj.api;

/** This side of a WebSocket. Messages keep their order, and leave a cell only once its earlier writes are durable. */
public interface WebSocket {
    /** Queues a text message. */
    void send(String message);

    /** Queues a copy of a binary message. */
    void send(byte[] message);

    /** Closes the socket after the queued messages. Closing twice does nothing. */
    void close(int code, String reason);
}
