package dev.cellj.spi.sql;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of one statement. A long result is read from the database as it is asked for. */
public interface SqlResult {
    /** An immutable list. */
    List<String> columnNames();

    /** The next row, which the caller may keep, or null at the end. Values are typed as arguments are. */
    @Nullable
    Object @Nullable [] next();

    /** Whether the result still holds a statement, so that {@link #next} uses the database and a close is due. */
    boolean isOpen();

    /** Rows scanned so far; final once the result is drained. */
    long rowsRead();

    /** Rows inserted, updated or deleted, by triggers too. */
    long rowsWritten();

    /** Frees the statement. Asking for a row that was not read by then throws. */
    void close();
}
