package dev.cellj.api;

/**
 * A named object with a private SQLite database. It has one live instance and runs one turn at a time, so its fields
 * need no locks. Nothing leaves it before the writes that came earlier are durable.
 *
 * <p>Its one public constructor takes any of {@link CellContext} and {@link Env}, and runs at every activation, before
 * any event. Callers reach {@link #fetch} and the methods of the other interfaces that the class implements. Those are
 * told apart by name and number of parameters.
 *
 * <p>A handler that throws undoes no write, and the instance lives on.
 */
@SuppressWarnings("unchecked") // See the type parameter of Fetcher.fetch.
public interface Cell extends Fetcher {
    /** Answers a request sent through a stub; by default with 404. */
    @Override
    default Response fetch(Request request) throws Exception {
        return Response.text("This cell has no fetch handler.").withStatus(404);
    }

    /** Runs when the alarm is due: at least once, never early, and again with back-off if it throws. */
    default void alarm(AlarmInfo info) throws Exception {}

    /** Takes a text message from a hibernatable socket. */
    default void webSocketMessage(WebSocket socket, String message) throws Exception {}

    /** Takes a binary message from a hibernatable socket. */
    default void webSocketMessage(WebSocket socket, byte[] message) throws Exception {}

    /** Runs once when a hibernatable socket has ended. */
    default void webSocketClose(WebSocket socket, int code, String reason, boolean wasClean) throws Exception {}

    /** Runs when a hibernatable socket fails, before {@link #webSocketClose}. */
    default void webSocketError(WebSocket socket, Throwable error) throws Exception {}
}
