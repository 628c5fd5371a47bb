package dev.cellj.api;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The handle of one explicit transaction. */
public interface Transaction extends AutoCloseable {
    /**
     * Undoes the transaction's writes. Inside {@link Storage#transaction(Work)} the work should return next: storage
     * refuses further calls until it has. A second rollback does nothing.
     *
     * @throws IllegalStateException if the transaction has committed, or one nested in it is still open
     */
    void rollback();

    /**
     * Ends a transaction of {@link Storage#beginTransaction}, keeping its writes as part of the turn.
     *
     * @throws IllegalStateException if it has ended, or one nested in it is still open
     */
    void commit();

    /**
     * Switches foreign keys off, or on again, until the transaction ends, as rebuilding a table needs. Nothing cascades
     * while they are off, and the transaction then commits only if every row of the database has its parent.
     */
    void enforceForeignKeys(boolean enforced);

    /** Lets the outermost transaction last this long instead of 30 seconds. The handler's budget still holds. */
    void allow(Duration time);

    /** Rolls the transaction back, unless it has ended. */
    @Override
    void close();

    /**
     * The body of a transaction.
     *
     * @param <T> its result
     */
    @FunctionalInterface
    interface Work<T extends @Nullable Object> {
        T run(Transaction transaction) throws Exception;
    }
}
