package dev.cellj.api;

import org.jspecify.annotations.Nullable;

/** The handle of one running {@link Storage#transaction(Work) transaction}. */
public interface Transaction {
    /**
     * Undoes the transaction's writes. Its work should return next: storage refuses further calls until it has. A
     * second rollback does nothing.
     *
     * @throws IllegalStateException if the transaction has committed, or one nested in it is still running
     */
    void rollback();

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
