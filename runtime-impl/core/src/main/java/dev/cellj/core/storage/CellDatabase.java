package dev.cellj.core.storage;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.core.turn.Committer;
import dev.cellj.core.turn.Turns;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.lease.Epoch;
import dev.cellj.spi.page.Commit;
import dev.cellj.spi.page.PageSource;
import dev.cellj.spi.page.Position;
import dev.cellj.spi.sql.Access;
import dev.cellj.spi.sql.CellSql;
import dev.cellj.spi.sql.DatabaseLostException;
import dev.cellj.spi.sql.OpenCellSql;
import dev.cellj.spi.sql.SqlResult;
import dev.cellj.spi.storage.CellStorage;
import dev.cellj.spi.storage.CellStream;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A cell's working copy, joined to the stream that makes its commits durable.
 *
 * <p>Only the turn's holder uses it. The lock is for {@link #close}, which may come while a thread of a reset instance
 * is still inside SQLite. Any failure but a statement's own resets the cell, because the working copy may then lack
 * writes that the turn believes it made.
 */
public final class CellDatabase {
    private static final Duration INTERRUPT_PERIOD = Duration.ofMillis(10);

    private final Turns turns;
    private final CellKey key;
    private final OpenCellSql driver;
    private final CellStream stream;
    private final ReentrantLock inUse = new ReentrantLock();
    private final boolean openedBlank;
    private volatile CellSql sql;
    private Position position;
    private int schemaGeneration;

    /** Whether the working copy has been swapped, so that the next commit must carry all of its pages. */
    private boolean replaced;

    private CellDatabase(Turns turns, CellKey key, OpenCellSql driver, CellStream stream) throws IOException {
        this.turns = turns;
        this.key = key;
        this.driver = driver;
        this.stream = stream;
        PageSource pages = stream.restore();
        position = pages.position();
        openedBlank = pages.pageCount() == 0;
        sql = driver.open(key, pages);
    }

    /** Restores the cell's working copy. May block. */
    public static CellDatabase open(Turns turns, CellKey key, Epoch epoch, CellStorage storage, OpenCellSql driver)
            throws IOException {
        CellStream stream = storage.open(key, epoch, turns);
        try {
            return new CellDatabase(turns, key, driver, stream);
        } catch (IOException | RuntimeException | Error e) {
            stream.close();
            throw e;
        }
    }

    /** Whether it had no pages when it was restored: the cell is new, or has been deleted. */
    public boolean openedBlank() {
        return openedBlank;
    }

    /** Interrupts what is running, then frees everything. {@code settled} means that every commit was proved. */
    public void close(boolean settled) throws InterruptedException {
        while (!inUse.tryLock(INTERRUPT_PERIOD.toNanos(), TimeUnit.NANOSECONDS)) {
            sql.interrupt();
        }
        try (stream) {
            sql.close(settled ? position : null);
        } finally {
            inUse.unlock();
        }
    }

    boolean hasWrites() {
        return use(CellSql::inTransaction) || replaced;
    }

    /** Commits and appends; see {@link Committer}. */
    long commit(long wakeAtMillis) {
        return use(database -> {
            Commit commit = database.commit();
            if (replaced) {
                replaced = false;
                commit = database.snapshot();
            }
            if (commit == null) {
                return Committer.NOTHING;
            }
            try {
                position = stream.append(commit, wakeAtMillis);
            } catch (IOException | CellJException e) {
                turns.failed(e);
                turns.checkAlive();
            }
            return position.txid();
        });
    }

    /** Runs CellJ's own SQL. */
    SqlResult execute(String text, @Nullable Object... arguments) {
        return use(database -> database.execute(Access.RUNTIME, text, Arrays.asList(arguments)));
    }

    /** The next row of a result, or null. */
    @Nullable
    Object @Nullable [] next(SqlResult result) {
        return result.isOpen() ? this.<@Nullable Object @Nullable []>use(_ -> result.next()) : result.next();
    }

    /** The first value of a query that gives at most one row, or null. */
    @Nullable
    Object value(String text, @Nullable Object... arguments) {
        @Nullable Object[] row = next(execute(text, arguments));
        return row == null ? null : row[0];
    }

    /** Visits every row of a query. */
    void forEach(String text, List<Object> arguments, Consumer<@Nullable Object[]> visitor) {
        SqlResult rows = execute(text, arguments.toArray());
        try {
            for (@Nullable Object[] row = next(rows); row != null; row = next(rows)) {
                visitor.accept(row);
            }
        } finally {
            run(_ -> rows.close());
        }
    }

    /** Puts other pages in the working copy's place, dropping the open transaction. */
    void replaceWith(PageSource pages) {
        run(old -> {
            old.close(null);
            schemaGeneration++;
            replaced = true;
            try {
                sql = driver.open(key, pages);
            } catch (IOException | CellJException e) {
                throw new DatabaseLostException(String.valueOf(e.getMessage()), e);
            }
        });
    }

    /** Asks the stream something, which a failure of its I/O does not harm. */
    <T> T askStream(StreamQuestion<T> question) {
        return use(_ -> {
            try {
                return question.ask(stream);
            } catch (IOException e) {
                throw new CellJException(
                        ErrorCode.UNAVAILABLE,
                        "The history of " + turns.describe() + " cannot be used: " + e.getMessage(),
                        e);
            }
        });
    }

    void label(String name) {
        run(_ -> stream.label(name));
    }

    void rollbackSavepoint() {
        schemaGeneration++;
        run(CellSql::rollbackSavepoint);
    }

    void dropEverything() {
        schemaGeneration++;
        run(CellSql::dropEverything);
    }

    /** Changes whenever a reserved table may have vanished. */
    int schemaGeneration() {
        return schemaGeneration;
    }

    Turns turns() {
        return turns;
    }

    void run(Consumer<CellSql> action) {
        use(database -> {
            action.accept(database);
            return true;
        });
    }

    <T extends @Nullable Object> T use(Function<CellSql, T> action) {
        inUse.lock();
        try {
            // Checked under the lock, so nothing reaches SQLite after the close.
            turns.requireTurn();
            return action.apply(sql);
        } catch (CellJException e) {
            throw e;
        } catch (RuntimeException | Error e) {
            CellJException reason = turns.reset(ErrorCode.CELL_RESET, "its database failed: " + e.getMessage(), e);
            throw new CellJException(reason.code(), reason.getMessage(), e);
        } finally {
            inUse.unlock();
        }
    }

    @FunctionalInterface
    interface StreamQuestion<T> {
        T ask(CellStream stream) throws IOException;
    }
}
