package dev.cellj.sqlite;

import dev.cellj.api.ErrorCode;
import dev.cellj.api.SqlException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Rows that have been read from a statement and not yet handed out. */
final class Rows {
    static final int BATCH_ROWS = 128;
    private static final int BATCH_BYTES = 64 * 1024;
    private static final int MAX_BYTES = 32 * 1024 * 1024;
    /** Roughly what a row or a value takes in the heap, apart from its content. */
    private static final int OBJECT_BYTES = 24;

    private final Queue<@Nullable Object[]> queue = new ArrayDeque<>(2);
    private List<String> columnNames = List.of();
    private long bytes;
    private long count;
    private long scanSteps;

    List<String> columnNames() {
        return columnNames;
    }

    /** SQLite counts only the steps of full scans, so rows that an index found and a filter dropped are missed. */
    long scanned() {
        return Math.max(count, scanSteps == 0 ? 0 : scanSteps + 1);
    }

    boolean isEmpty() {
        return queue.isEmpty();
    }

    @Nullable
    Object @Nullable [] poll() {
        return queue.poll();
    }

    void clear() {
        queue.clear();
    }

    /** Reads a few rows. Returns false if that reached the end. */
    boolean readBatch(Statement statement) {
        bytes = 0;
        boolean more;
        do {
            more = readRow(statement);
        } while (more && queue.size() < BATCH_ROWS && bytes < BATCH_BYTES);
        scanSteps += statement.takeScanSteps();
        return more;
    }

    void readAll(Statement statement) {
        boolean more;
        do {
            more = readRow(statement);
        } while (more);
        scanSteps += statement.takeScanSteps();
    }

    private boolean readRow(Statement statement) {
        boolean found = statement.step();
        if (count == 0) {
            columnNames = statement.columnNames();
        }
        if (found) {
            @Nullable Object[] row = new Object[columnNames.size()];
            bytes += OBJECT_BYTES;
            for (int i = 0; i < row.length; i++) {
                row[i] = statement.column(i);
                account(row[i]);
            }
            queue.add(row);
            count++;
        }
        return found;
    }

    private void account(@Nullable Object value) {
        bytes += OBJECT_BYTES
                + switch (value) {
                    case String text -> text.length();
                    case byte[] blob -> blob.length;
                    case null, default -> 0;
                };
        if (bytes > MAX_BYTES) {
            throw new SqlException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "One row, or all the rows that a write returns, may take %d bytes. Return less."
                            .formatted(MAX_BYTES));
        }
    }
}
