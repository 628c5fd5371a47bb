package dev.cellj.api;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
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

    /**
     * Accepts an upgrade request as a hibernatable socket, whose events go to the cell's own handlers. It stays connected
     * while the cell is out of memory. Answer with {@link Response#upgrade}. A cell may have 32,768.
     *
     * @param tags up to 10, of 256 UTF-8 bytes each
     * @throws CellJException {@link ErrorCode#BAD_REQUEST} if the request is no upgrade
     */
    WebSocket acceptWebSocket(Request request, String... tags);

    /** The cell's connected hibernatable sockets. */
    List<WebSocket> getWebSockets();

    /** Those that have the tag. */
    List<WebSocket> getWebSockets(String tag);

    /** The socket's tags. Throws {@link IllegalArgumentException} unless it is a hibernatable socket of this cell. */
    List<String> getTags(WebSocket socket);

    /** Sends to every open hibernatable socket, and says to how many. No socket's state can make it fail. */
    int broadcast(String message);

    /** As {@link #broadcast(String)}, for a binary message. */
    int broadcast(byte[] message);

    /** As {@link #broadcast(String)}, to the sockets that have the tag. */
    int broadcast(String tag, String message);

    /** As {@link #broadcast(String, String)}, for a binary message. */
    int broadcast(String tag, byte[] message);

    /** Answers exactly this text on any hibernatable socket, without waking the cell. Each may have 2,048 bytes. */
    void setWebSocketAutoResponse(String request, String response);

    /** Ends the automatic answer. */
    void setWebSocketAutoResponse();

    /** When the socket last got the automatic answer. */
    Optional<Instant> getWebSocketAutoResponseTimestamp(WebSocket socket);

    Facets facets();
}
