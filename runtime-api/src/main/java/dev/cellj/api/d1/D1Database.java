package dev.cellj.api.d1;

import dev.cellj.api.Action;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * A {@code d1_databases} binding: one SQLite database, with the SQL and the limits of a cell's. A write is durable when
 * it returns. A statement that fails throws {@link dev.cellj.api.SqlException}, and changes nothing. Thread-safe.
 */
public interface D1Database {
    /** One statement, with {@code ?} or {@code ?N} for its arguments. It is checked when it runs. */
    D1Statement prepare(String sql);

    /** Runs one or more of this database's statements as one transaction, and gives a result for each. */
    List<D1Result> batch(List<D1Statement> statements);

    /** As {@link #batch(List)}. */
    default List<D1Result> batch(D1Statement... statements) {
        return batch(List.of(statements));
    }

    /** Runs statements that have no arguments as one transaction. */
    D1ExecResult exec(String sql);

    /**
     * Runs the work as one transaction, which all that this thread does with the database meanwhile joins. A throw
     * undoes it. Transactions nest 32 deep.
     *
     * <p>Everyone else waits for the database until the work ends. After 10 seconds the transaction is undone, and its
     * next step throws {@link dev.cellj.api.ErrorCode#TIMED_OUT}. What it reads is sure to be current only if it commits.
     */
    <T extends @Nullable Object> T transaction(Callable<T> work);

    /** As {@link #transaction(Callable)}, with no result. */
    default void transaction(Action work) {
        transaction(() -> {
            work.run();
            return true;
        });
    }
}
