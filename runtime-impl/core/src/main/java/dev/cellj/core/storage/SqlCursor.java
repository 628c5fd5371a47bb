package dev.cellj.core.storage;

import dev.cellj.api.Cursor;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.Row;
import dev.cellj.api.SqlException;
import dev.cellj.core.turn.Family;
import dev.cellj.spi.sql.SqlResult;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A statement's rows. All of its iterators share one position. */
final class SqlCursor implements Cursor, Family.Possession {
    private final CellDatabase database;
    private final SqlResult result;
    private final Columns columns;
    private @Nullable Row ahead;

    SqlCursor(CellDatabase database, SqlResult result) {
        this.database = database;
        this.result = result;
        columns = new Columns(result.columnNames());
    }

    @Override
    public Iterator<Row> iterator() {
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return peek() != null;
            }

            @Override
            public Row next() {
                Row row = take();
                if (row == null) {
                    throw new NoSuchElementException("The cursor has no more rows.");
                }
                return row;
            }
        };
    }

    @Override
    public Optional<Row> first() {
        Row row = take();
        close();
        return Optional.ofNullable(row);
    }

    @Override
    public Row one() {
        Row row = take();
        if (row == null || peek() != null) {
            close();
            throw new SqlException(
                    ErrorCode.SQL_ERROR,
                    "Expected exactly one row, but the query gave " + (row == null ? "none." : "more."));
        }
        return row;
    }

    @Override
    public List<String> columnNames() {
        return columns.names();
    }

    @Override
    public long rowsRead() {
        return result.isOpen() ? database.use(_ -> result.rowsRead()) : result.rowsRead();
    }

    @Override
    public long rowsWritten() {
        return result.rowsWritten();
    }

    @Override
    public boolean isOpen() {
        return result.isOpen();
    }

    @Override
    public void close() {
        if (result.isOpen()) {
            database.run(_ -> result.close());
        }
    }

    private @Nullable Row take() {
        Row row = peek();
        ahead = null;
        return row;
    }

    private @Nullable Row peek() {
        if (ahead == null) {
            @Nullable Object[] values = database.next(result);
            ahead = values == null ? null : new SqlRow(columns, values);
        }
        return ahead;
    }
}
