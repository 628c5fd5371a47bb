package dev.cellj.api;

/**
 * Server-sent events to one client. It can be kept, and sent to from any later event. As with a {@link WebSocket},
 * sending never blocks, and a client that falls far behind is cut off. A comment every 15 seconds keeps proxies from
 * closing a quiet stream, and finds out when the client has gone.
 */
public interface EventStream {
    /** The response to answer with. */
    Response response();

    /** Queues an event of the default type. Returns false, and sends nothing, if the stream has ended. */
    default boolean send(String data) {
        return send(ServerEvent.of(data));
    }

    /** Queues an event. Returns false, and sends nothing, if the stream has ended. */
    boolean send(ServerEvent event);

    boolean isOpen();

    /** Ends the response after the queued events. */
    void close();
}
