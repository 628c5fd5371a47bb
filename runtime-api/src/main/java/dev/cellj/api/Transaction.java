package dev.cellj.api;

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
