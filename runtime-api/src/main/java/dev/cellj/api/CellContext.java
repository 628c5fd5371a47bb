package dev.cellj.api;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;

/** One instance's handle on its cell. After a reset, everything reached through it throws. */
public interface CellContext extends ExecutionContext {
    CellId id();

    Storage storage();

    /**
     * Admits no other event until the work ends, even while it waits. Nests 64 deep. If the work throws, or takes
     * over 30 seconds, the cell resets.
     */
    <T extends @Nullable Object> T blockConcurrencyWhile(Callable<T> work);

    /** As {@link #blockConcurrencyWhile(Callable)}, with no result. */
    default void blockConcurrencyWhile(Action work) {
        this.<@Nullable Void>blockConcurrencyWhile(Actions.callable(work));
    }

    /**
     * Runs the work as a turn, from {@link #outsideTurn} or from a library's thread, and returns once its writes are
     * durable. In a turn, just runs it.
     */
    <T extends @Nullable Object> T inTurn(Callable<T> work);

    /** As {@link #inTurn(Callable)}, with no result. */
    default void inTurn(Action work) {
        this.<@Nullable Void>inTurn(Actions.callable(work));
    }

    /**
     * The cell's lock of that name: reentrant, fair, and safe to hold across a wait, because waiting for it gives up
     * the turn. A Java lock held across a wait would deadlock the cell. It is freed when its holder's event ends, and
     * has no conditions.
     */
    Lock lock(String name);

    /** Resets the cell, and throws: the open turn is undone, running calls fail with the reason, the instance goes. */
    void abort(String reason);

    /** Accepts an upgrade request as a hibernatable socket. Answer with {@link Response#upgrade}. */
    WebSocket acceptWebSocket(Request request, String... tags);

    /** The cell's connected hibernatable sockets. */
    List<WebSocket> getWebSockets();

    Facets facets();
}
