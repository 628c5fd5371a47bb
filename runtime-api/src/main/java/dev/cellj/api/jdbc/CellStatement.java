package dev.cellj.api.jdbc;

import dev.cellj.api.CellJException;
import dev.cellj.api.Cursor;
import dev.cellj.api.Row;
import dev.cellj.api.Sql;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@link java.sql.Statement}. */
class CellStatement extends JdbcObject {
    private static final int NO_COUNT = -1;

    private final CellConnection connection;
    private final List<Runnable> batch = new ArrayList<>();
    private final List<Row> keys = new ArrayList<>();
    private List<String> keyColumns = List.of();
    private @Nullable CellResultSet result;
    private int updateCount = NO_COUNT;
    private int maxRows;

    CellStatement(CellConnection connection) {
        this.connection = connection;
    }

    public final boolean execute(String sql) {
        return run(Query.plain(sql));
    }

    public final boolean execute(String sql, int generatedKeys) {
        return run(Query.of(sql, generatedKeys));
    }

    public final boolean execute(String sql, String[] keyColumns) {
        return run(Query.of(sql, keyColumns));
    }

    public final ResultSet executeQuery(String sql) throws SQLException {
        return query(Query.plain(sql));
    }

    public final int executeUpdate(String sql) {
        return update(Query.plain(sql));
    }

    public final int executeUpdate(String sql, int generatedKeys) {
        return update(Query.of(sql, generatedKeys));
    }

    public final int executeUpdate(String sql, String[] keyColumns) {
        return update(Query.of(sql, keyColumns));
    }

    public final void addBatch(String sql) {
        enqueue(Query.plain(sql));
    }

    public final void clearBatch() {
        batch.clear();
    }

    /** Stops at the first failure. The statements before it keep their effect. */
    public final int[] executeBatch() throws BatchUpdateException {
        keys.clear();
        int[] counts = new int[batch.size()];
        int done = 0;
        try {
            for (; done < counts.length; done++) {
                batch.get(done).run();
                counts[done] = updateCount;
            }
            return counts;
        } catch (CellJException e) {
            SQLException cause = translated(e);
            throw new BatchUpdateException(e.getMessage(), cause.getSQLState(), Arrays.copyOf(counts, done), cause);
        } finally {
            batch.clear();
        }
    }

    public final @Nullable ResultSet getResultSet() {
        return result == null ? null : result.facade();
    }

    public final ResultSet getGeneratedKeys() {
        return new CellResultSet(this, keyColumns, List.copyOf(keys).iterator()).facade();
    }

    public final int getUpdateCount() {
        return result == null ? updateCount : NO_COUNT;
    }

    public final long getLargeUpdateCount() {
        return getUpdateCount();
    }

    /** Only a text's last statement has a result. */
    public final boolean getMoreResults() {
        discardResult();
        return false;
    }

    public final int getMaxRows() {
        return maxRows;
    }

    public final void setMaxRows(int rows) {
        maxRows = rows;
    }

    /** JDBC makes this a hint. */
    public final void setFetchSize(int rows) {}

    public final Connection getConnection() {
        return connection.facade();
    }

    @Override
    public final boolean isClosed() {
        return super.isClosed() || connection.isClosed();
    }

    /** Says whether the statement has a result set. */
    final boolean run(Query query, @Nullable Object... arguments) {
        keys.clear();
        perform(query, arguments);
        return result != null;
    }

    final ResultSet query(Query query, @Nullable Object... arguments) throws SQLException {
        run(query, arguments);
        if (result == null) {
            throw new SQLException("The statement has run, but has no result set. Use executeUpdate for it.", "02000");
        }
        return result.facade();
    }

    final int update(Query query, @Nullable Object... arguments) {
        run(query, arguments);
        return updateCount;
    }

    final void enqueue(Query query, @Nullable Object... arguments) {
        batch.add(() -> perform(query, arguments));
    }

    private void perform(Query query, @Nullable Object[] arguments) {
        discardResult();
        Sql sql = connection.sql();
        Cursor cursor = sql.exec(query.sql(), arguments);
        // rowsWritten counts what triggers write, and changes() is stale after a statement that writes no row.
        updateCount =
                cursor.rowsWritten() == 0 ? 0 : sql.exec("SELECT changes()").one(Integer.class);
        if (query.returnsKeys()) {
            keyColumns = cursor.columnNames();
            cursor.forEach(keys::add);
        } else if (!cursor.columnNames().isEmpty()) {
            Iterable<Row> rows = maxRows > 0 ? cursor.stream().limit(maxRows).toList() : cursor;
            result = new CellResultSet(this, cursor.columnNames(), rows.iterator());
        }
    }

    private void discardResult() {
        if (result != null) {
            result.close();
        }
        result = null;
        updateCount = NO_COUNT;
    }
}
