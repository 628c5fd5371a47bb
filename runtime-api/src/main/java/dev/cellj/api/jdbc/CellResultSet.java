package dev.cellj.api.jdbc;

import static java.util.Objects.requireNonNullElse;

import dev.cellj.api.Row;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@link ResultSet}. */
final class CellResultSet extends JdbcObject {
    private final CellStatement statement;
    private final ResultColumns columns;
    private final Iterator<Row> rows;
    private final ResultSet facade = as(ResultSet.class);
    private @Nullable Row row;
    private boolean wasNull;

    CellResultSet(CellStatement statement, List<String> columnNames, Iterator<Row> rows) {
        this.statement = statement;
        this.rows = rows;
        columns = new ResultColumns(columnNames);
    }

    public boolean next() {
        row = rows.hasNext() ? rows.next() : null;
        return row != null;
    }

    public boolean wasNull() {
        return wasNull;
    }

    public int findColumn(String label) throws SQLException {
        return columns.positionOf(label);
    }

    public ResultSetMetaData getMetaData() {
        return columns.as(ResultSetMetaData.class);
    }

    public int getType() {
        return ResultSet.TYPE_FORWARD_ONLY;
    }

    public @Nullable Object getObject(int column) throws SQLException {
        return getObject(column, Object.class);
    }

    public @Nullable Object getObject(String label) throws SQLException {
        return getObject(findColumn(label));
    }

    public <T> @Nullable T getObject(int column, Class<T> type) throws SQLException {
        if (row == null) {
            throw new SQLException("The result set is on no row. Read only after next() returns true.", "24000");
        }
        int index = columns.indexOf(column);
        wasNull = row.isNull(index);
        return wasNull ? null : JdbcValues.read(row, index, type);
    }

    public <T> @Nullable T getObject(String label, Class<T> type) throws SQLException {
        return getObject(findColumn(label), type);
    }

    public boolean getBoolean(int column) throws SQLException {
        return requireNonNullElse(getObject(column, Boolean.class), false);
    }

    public boolean getBoolean(String label) throws SQLException {
        return getBoolean(findColumn(label));
    }

    public byte getByte(int column) throws SQLException {
        return requireNonNullElse(getObject(column, Byte.class), (byte) 0);
    }

    public byte getByte(String label) throws SQLException {
        return getByte(findColumn(label));
    }

    public short getShort(int column) throws SQLException {
        return requireNonNullElse(getObject(column, Short.class), (short) 0);
    }

    public short getShort(String label) throws SQLException {
        return getShort(findColumn(label));
    }

    public int getInt(int column) throws SQLException {
        return requireNonNullElse(getObject(column, Integer.class), 0);
    }

    public int getInt(String label) throws SQLException {
        return getInt(findColumn(label));
    }

    public long getLong(int column) throws SQLException {
        return requireNonNullElse(getObject(column, Long.class), 0L);
    }

    public long getLong(String label) throws SQLException {
        return getLong(findColumn(label));
    }

    public float getFloat(int column) throws SQLException {
        return requireNonNullElse(getObject(column, Float.class), 0f);
    }

    public float getFloat(String label) throws SQLException {
        return getFloat(findColumn(label));
    }

    public double getDouble(int column) throws SQLException {
        return requireNonNullElse(getObject(column, Double.class), 0d);
    }

    public double getDouble(String label) throws SQLException {
        return getDouble(findColumn(label));
    }

    public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
        return getObject(column, BigDecimal.class);
    }

    public @Nullable BigDecimal getBigDecimal(String label) throws SQLException {
        return getBigDecimal(findColumn(label));
    }

    public @Nullable String getString(int column) throws SQLException {
        return getObject(column, String.class);
    }

    public @Nullable String getString(String label) throws SQLException {
        return getString(findColumn(label));
    }

    public byte @Nullable [] getBytes(int column) throws SQLException {
        return getObject(column, byte[].class);
    }

    public byte @Nullable [] getBytes(String label) throws SQLException {
        return getBytes(findColumn(label));
    }

    public @Nullable Date getDate(int column) throws SQLException {
        return getObject(column, Date.class);
    }

    public @Nullable Date getDate(String label) throws SQLException {
        return getDate(findColumn(label));
    }

    public @Nullable Time getTime(int column) throws SQLException {
        return getObject(column, Time.class);
    }

    public @Nullable Time getTime(String label) throws SQLException {
        return getTime(findColumn(label));
    }

    public @Nullable Timestamp getTimestamp(int column) throws SQLException {
        return getObject(column, Timestamp.class);
    }

    public @Nullable Timestamp getTimestamp(String label) throws SQLException {
        return getTimestamp(findColumn(label));
    }

    @Override
    public boolean isClosed() {
        return super.isClosed() || statement.isClosed();
    }

    ResultSet facade() {
        return facade;
    }
}
