package dev.cellj.sqlite;

import dev.cellj.api.ErrorCode;
import dev.cellj.api.SqlException;
import dev.cellj.spi.sql.SqlResult;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement's rows: those read so far and, while the result is open, the way to the rest. */
final class Result implements SqlResult {
    private final Rows rows;
    private final long rowsWritten;
    private @Nullable Rest rest;
    /** Why rows are missing from the end, if they are. */
    private @Nullable String cutShort;

    Result(Rows rows, long rowsWritten) {
        this.rows = rows;
        this.rowsWritten = rowsWritten;
    }

    void continueWith(Rest more) {
        rest = more;
    }

    /**
     * Tells the result that its statement is gone.
     *
     * @param reason why it did not reach its end; null if it did
     */
    void detach(@Nullable String reason) {
        rest = null;
        cutShort = reason;
    }

    @Override
    public List<String> columnNames() {
        return rows.columnNames();
    }

    @Override
    public @Nullable Object @Nullable [] next() {
        if (rows.isEmpty() && rest != null) {
            rest.readBatch();
        }
        if (rows.isEmpty() && cutShort != null) {
            throw new SqlException(
                    ErrorCode.SQL_ERROR,
                    "The cursor was closed before its end, because %s. Read it sooner, or run the query again."
                            .formatted(cutShort));
        }
        return rows.poll();
    }

    @Override
    public boolean isOpen() {
        return rest != null;
    }

    @Override
    public long rowsRead() {
        return rows.scanned();
    }

    @Override
    public long rowsWritten() {
        return rowsWritten;
    }

    @Override
    public void close() {
        if (rest != null || !rows.isEmpty()) {
            String reason = "its use had ended";
            if (rest != null) {
                rest.abandon(reason);
            }
            rows.clear();
            cutShort = reason;
        }
    }

    /** The statement behind an open result. */
    interface Rest {
        void readBatch();

        void abandon(String reason);
    }
}
