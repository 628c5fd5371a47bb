package dev.cellj.api;

import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * What a handler can do besides answering. In a cell, each method here that waits ends the turn, so other events may
 * run before it returns.
 */
public interface ExecutionContext {
    /** Starts work that may outlive the response. If it fails, that is logged and affects nothing else. */
    void waitUntil(Action work);

    /** Sends an HTTP request and waits, by default up to 120 seconds, for the head of its response. */
    Response fetch(Request request);

    /** Waits on {@link #clock()}'s time. */
    void sleep(Duration duration);

    /** The node's clock, in UTC. */
    Clock clock();

    /** Starts work on a thread of its own. In a cell it runs in turns, and tasks start in the order submitted. */
    <T extends @Nullable Object> Task<T> async(Callable<T> work);

    /** As {@link #async(Callable)}, with no result. */
    default Task<@Nullable Void> async(Action work) {
        return this.<@Nullable Void>async(Actions.callable(work));
    }

    /**
     * Runs a blocking call that CellJ does not know, such as JDBC or an SDK. In a cell it starts once earlier writes
     * are durable, and lets other events run meanwhile, so it must not touch the cell's fields or storage.
     */
    <T extends @Nullable Object> T outsideTurn(Callable<T> work);

    /** As {@link #outsideTurn(Callable)}, with no result. */
    default void outsideTurn(Action work) {
        this.<@Nullable Void>outsideTurn(Actions.callable(work));
    }
}
