package dev.cellj.api.jdbc;

import java.math.BigDecimal;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A {@link java.sql.PreparedStatement}. It holds only text and arguments, since the cell caches compiled statements. */
final class CellPreparedStatement extends CellStatement {
    private final Query query;
    private final SortedMap<Integer, @Nullable Object> parameters = new TreeMap<>();

    CellPreparedStatement(CellConnection connection, Query query) {
        super(connection);
        this.query = query;
    }

    public boolean execute() throws SQLException {
        return run(query, arguments());
    }

    public ResultSet executeQuery() throws SQLException {
        return query(query, arguments());
    }

    public int executeUpdate() throws SQLException {
        return update(query, arguments());
    }

    public long executeLargeUpdate() throws SQLException {
        return executeUpdate();
    }

    public void addBatch() throws SQLException {
        enqueue(query, arguments());
    }

    public void clearParameters() {
        parameters.clear();
    }

    public void setObject(int index, @Nullable Object value) {
        parameters.put(index, JdbcValues.toArgument(value));
    }

    /** The value's own class decides how it is stored. */
    public void setObject(int index, @Nullable Object value, int sqlType) {
        setObject(index, value);
    }

    public void setNull(int index, int sqlType) {
        setObject(index, null);
    }

    public void setNull(int index, int sqlType, String typeName) {
        setObject(index, null);
    }

    public void setBoolean(int index, boolean value) {
        setObject(index, value);
    }

    public void setByte(int index, byte value) {
        setObject(index, value);
    }

    public void setShort(int index, short value) {
        setObject(index, value);
    }

    public void setInt(int index, int value) {
        setObject(index, value);
    }

    public void setLong(int index, long value) {
        setObject(index, value);
    }

    public void setFloat(int index, float value) {
        setObject(index, value);
    }

    public void setDouble(int index, double value) {
        setObject(index, value);
    }

    public void setBigDecimal(int index, @Nullable BigDecimal value) {
        setObject(index, value);
    }

    public void setString(int index, @Nullable String value) {
        setObject(index, value);
    }

    public void setBytes(int index, byte @Nullable [] value) {
        setObject(index, value);
    }

    public void setDate(int index, @Nullable Date value) {
        setObject(index, value);
    }

    public void setTime(int index, @Nullable Time value) {
        setObject(index, value);
    }

    public void setTimestamp(int index, @Nullable Timestamp value) {
        setObject(index, value);
    }

    private @Nullable Object[] arguments() throws SQLException {
        if (!parameters.isEmpty() && (parameters.firstKey() != 1 || parameters.lastKey() != parameters.size())) {
            throw new SQLException(
                    "Parameters " + parameters.keySet() + " are set. Set each, counting from 1.", "07001");
        }
        return parameters.values().toArray();
    }
}
