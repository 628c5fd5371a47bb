package dev.cellj.api.jdbc;

import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;

/** A {@link ResultSetMetaData}. SQLite types each value and not its column, so a column has only a name. */
final class ResultColumns extends JdbcObject {
    private final List<String> names;

    ResultColumns(List<String> names) {
        this.names = names;
    }

    public int getColumnCount() {
        return names.size();
    }

    public String getColumnLabel(int column) throws SQLException {
        return names.get(indexOf(column));
    }

    public String getColumnName(int column) throws SQLException {
        return getColumnLabel(column);
    }

    public int getColumnType(int column) {
        return Types.OTHER;
    }

    public String getColumnTypeName(int column) {
        return "OTHER";
    }

    public String getColumnClassName(int column) {
        return Object.class.getName();
    }

    public int getPrecision(int column) {
        return 0;
    }

    public int getScale(int column) {
        return 0;
    }

    public int isNullable(int column) {
        return ResultSetMetaData.columnNullableUnknown;
    }

    public String getSchemaName(int column) {
        return "";
    }

    public String getTableName(int column) {
        return "";
    }

    /** The first column of that label, in any letter case, counting from 1. */
    int positionOf(String label) throws SQLException {
        for (int i = 0; i < names.size(); i++) {
            if (names.get(i).equalsIgnoreCase(label)) {
                return i + 1;
            }
        }
        throw new SQLException("There is no column " + label + ". The result has " + names + ".", "42S22");
    }

    /** The column's index from 0. */
    int indexOf(int column) throws SQLException {
        if (column < 1 || column > names.size()) {
            throw new SQLException(
                    "There is no column " + column + ". They run from 1 to " + names.size() + ".", "07009");
        }
        return column - 1;
    }
}
