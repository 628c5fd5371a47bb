package dev.cellj.sqlite;

import dev.cellj.api.ErrorCode;
import dev.cellj.api.SqlException;
import dev.cellj.spi.sql.DatabaseLostException;
import dev.cellj.sqlite.ffi.StackHeadroom;
import dev.cellj.sqlite.vfs.DatabaseFiles;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The one way into a database's connection, which decides whether a failure cost one statement or the database.
 *
 * <p>Invariant: a call returns, or throws {@link SqlException}, only if every earlier write of the transaction is still
 * there. Otherwise the database is lost, and stays so. Only {@link #interrupt} may come from another thread.
 */
final class CallGuard {
    private final Connection connection;
    private final Transaction transaction;
    private final DatabaseFiles files;
    private final SizeLimits limits;
    private final CallSlots slots;

    /** The thread of the running call. Whoever takes it out decides whether the call was interrupted. */
    private final AtomicReference<@Nullable Thread> caller = new AtomicReference<>();

    private @Nullable DatabaseLostException lost;

    CallGuard(Connection connection, Transaction transaction, DatabaseFiles files, SizeLimits limits, CallSlots slots) {
        this.connection = connection;
        this.transaction = transaction;
        this.files = files;
        this.limits = limits;
        this.slots = slots;
    }

    boolean isLost() {
        return lost != null;
    }

    void requireUsable() {
        if (lost != null) {
            throw new DatabaseLostException(String.valueOf(lost.getMessage()), lost);
        }
    }

    void run(Runnable work) {
        call(() -> {
            work.run();
            return work;
        });
    }

    /** As {@link #run}, for work that must not be left half done. */
    void runOrLose(String what, Runnable work) {
        try {
            run(work);
        } catch (SqlException e) {
            throw lose(what + " failed: " + e.getMessage(), e);
        }
    }

    <T> T call(Supplier<T> work) {
        requireUsable();
        StackHeadroom.require();
        caller.set(Thread.currentThread());
        if (!slots.acquire(() -> caller.get() == null)) {
            throw loseToInterrupt();
        }
        T result;
        try {
            result = work.get();
        } catch (SqliteFailure failure) {
            leave();
            throw judge(failure);
        } catch (SqlException refusal) {
            leave();
            throw refusal;
        } catch (RuntimeException | Error e) {
            leave();
            throw lose("A call into SQLite broke off: " + e, e);
        }
        leave();
        return result;
    }

    void interrupt() {
        Thread thread = caller.getAndSet(null);
        if (thread != null) {
            connection.interrupt();
            LockSupport.unpark(thread);
        }
    }

    /** Keeps later calls away from a connection that is freed. */
    void markClosed() {
        lost = new DatabaseLostException("The database is closed.", null);
    }

    private DatabaseLostException lose(String message, @Nullable Throwable cause) {
        lost = new DatabaseLostException(message, cause);
        return lost;
    }

    private void leave() {
        slots.release();
        if (caller.getAndSet(null) == null) {
            throw loseToInterrupt();
        }
        Throwable failure = files.failure();
        if (failure != null) {
            throw lose("The database's working copy failed: " + failure, failure);
        }
    }

    private DatabaseLostException loseToInterrupt() {
        return lose("The statement was interrupted.", null);
    }

    private RuntimeException judge(SqliteFailure failure) {
        boolean scratchRanOut = files.takeScratchRanOut();
        SqlException error = failure.isFull()
                ? new SqlException(
                        ErrorCode.LIMIT_EXCEEDED, scratchRanOut ? limits.scratchFull() : limits.databaseFull())
                : failure.toSqlException();
        if (failure.isDamage()) {
            return lose("The database is damaged: " + error.getMessage(), error);
        }
        // A journal that ran out of room may be unable to undo the statement.
        if (transaction.wasDropped() || (scratchRanOut && (transaction.isOpen() || files.hasChanges()))) {
            return lose("SQLite rolled back the whole transaction: " + error.getMessage(), error);
        }
        return error;
    }
}
