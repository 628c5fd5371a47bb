package dev.cellj.api;

/**
 * A named object with a private SQLite database. It has one live instance and runs one turn at a time, so its fields
 * need no locks. Nothing leaves it before the writes that came earlier are durable.
 *
 * <p>Its one public constructor takes any of {@link CellContext} and {@link Env}, and runs at every activation, before
 * any event. Callers reach {@link #fetch} and the methods of the other interfaces that the class implements. Those are
 * told apart by name and number of parameters.
 *
 * <p>As a {@link WebSocketListener} it takes the events of its hibernatable sockets.
 *
 * <p>A handler that throws undoes no write, and the instance lives on.
 */
@SuppressWarnings("unchecked") // See the type parameter of Fetcher.fetch.
public interface Cell extends Fetcher, WebSocketListener {
    /** Answers a request sent through a stub; by default with 404. */
    @Override
    default Response fetch(Request request) throws Exception {
        return Response.text("This cell has no fetch handler.").withStatus(404);
    }

    /** Runs when the alarm or a named timer is due: at least once, never early, and one at a time. If it throws, it runs
     * again after 2, 4, 8, 16, 32 and 64 seconds. */
    default void alarm(AlarmInfo info) throws Exception {}
}
