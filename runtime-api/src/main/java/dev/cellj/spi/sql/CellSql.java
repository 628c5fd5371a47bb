package dev.cellj.spi.sql;

import dev.cellj.spi.page.Commit;
import dev.cellj.spi.page.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One cell's SQLite database: a working copy, whose durability is storage's business.
 *
 * <p>The first statement that may write opens a transaction, which lasts until {@link #commit}. One thread at a time
 * uses the database and its results; only {@link #interrupt} may come from another.
 *
 * <p>Any method may throw {@link DatabaseLostException}, after which only {@link #close} is of use. Other failures are
 * {@link dev.cellj.api.SqlException}s, and undo their own statement alone.
 */
public interface CellSql {
    /**
     * Runs every statement of the text. The arguments and the result belong to the last. A statement that writes runs
     * to its end at once.
     *
     * @param arguments each null, or a {@code Long}, {@code Double}, {@code String} or {@code byte[]}
     */
    SqlResult execute(Access access, String sql, List<@Nullable Object> arguments);

    /** Marks a point to roll back to, in the open transaction or a new one. Savepoints nest. */
    void savepoint();

    /** Forgets the innermost savepoint and keeps its changes. */
    void releaseSavepoint();

    /** Undoes the changes since the innermost savepoint, and forgets it. */
    void rollbackSavepoint();

    /** Switches foreign keys on or off, inside a transaction too, and says whether they were on. */
    boolean enforceForeignKeys(boolean enforced);

    /** Whether a deferred foreign key is broken, so that a commit now would fail. Costs next to nothing. */
    boolean hasDeferredViolation();

    /** Whether a transaction is open, so that {@link #commit} has work to do. Costs next to nothing. */
    boolean inTransaction();

    /** Commits the open transaction; null if there is none or it changed no page. Open results stay usable. */
    @Nullable
    Commit commit();

    /** The whole database as one commit that changed every page. No transaction may be open. */
    Commit snapshot();

    /** Drops every table, view, index and trigger, reserved ones too, in the open transaction or a new one. */
    void dropEverything();

    long sizeBytes();

    /** Ends the running statement, if there is one, with {@link DatabaseLostException}. Harmless after a close. */
    void interrupt();

    /**
     * Drops any open transaction and frees the database.
     *
     * @param durable where the last commit left the database, if that is known to be durable, so that the working copy
     *     may be kept for the next open at the same position; null to discard it
     */
    void close(@Nullable Position durable);
}
