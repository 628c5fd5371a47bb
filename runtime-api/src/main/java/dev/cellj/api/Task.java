package dev.cellj.api;

import org.jspecify.annotations.Nullable;

/**
 * Work started by {@link ExecutionContext#async}.
 *
 * @param <T> its result
 */
public interface Task<T extends @Nullable Object> {
    /** Waits for the result, giving up a cell's turn meanwhile. Throws what the work threw. */
    T join();

    /** Whether {@link #join} would return or throw at once. */
    boolean isDone();
}
