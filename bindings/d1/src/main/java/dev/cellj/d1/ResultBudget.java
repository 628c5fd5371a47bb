package dev.cellj.d1;

import dev.cellj.api.Cursor;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.Row;
import dev.cellj.api.SqlException;
import dev.cellj.spi.Utf8;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the rows of one call, within its limits. It errs high on their size, so what it admits can always be sent. */
final class ResultBudget {
    private static final int MAX_ROWS = 100_000;
    private static final long MAX_BYTES = 32 << 20;
    private static final int BYTES_PER_VALUE = 9;
    private static final int BYTES_PER_RESULT = 256;

    private long rows;
    private long bytes;

    List<List<@Nullable Object>> read(Cursor cursor, boolean firstRowOnly) {
        List<List<@Nullable Object>> result = new ArrayList<>();
        try {
            spendOnResult(cursor.columnNames());
            for (Row row : firstRowOnly ? cursor.first().stream().toList() : cursor) {
                result.add(row.values());
                spendOnRow(result.getLast());
            }
            return result;
        } catch (SqlException e) {
            // Left open, the cursor would hold its tables until the transaction's event ends.
            if (isSpent()) {
                var _ = cursor.first();
            }
            throw e;
        }
    }

    /** Counts a result that another call has read. */
    void spend(Database.Outcome outcome) {
        spendOnResult(outcome.columns());
        outcome.rows().forEach(this::spendOnRow);
    }

    private void spendOnResult(List<String> columns) {
        spendBytes(BYTES_PER_RESULT + sizeOf(columns));
    }

    private void spendOnRow(List<@Nullable Object> row) {
        rows++;
        spendBytes(sizeOf(row));
    }

    private void spendBytes(long more) {
        bytes += more;
        if (isSpent()) {
            throw new SqlException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The result is over the limit of 100,000 rows or 32 MiB. Select less at a time.");
        }
    }

    private boolean isSpent() {
        return rows > MAX_ROWS || bytes > MAX_BYTES;
    }

    private static long sizeOf(List<? extends @Nullable Object> values) {
        long size = BYTES_PER_VALUE * (1L + values.size());
        for (Object value : values) {
            size += value instanceof String text ? Utf8.length(text) : value instanceof byte[] blob ? blob.length : 0;
        }
        return size;
    }
}
