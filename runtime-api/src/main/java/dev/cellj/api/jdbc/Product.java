package dev.cellj.api.jdbc;

import java.sql.Connection;

/** The {@link java.sql.DatabaseMetaData} by which libraries choose their dialect. */
final class Product extends JdbcObject {
    private final Connection connection;

    Product(Connection connection) {
        this.connection = connection;
    }

    public Connection getConnection() {
        return connection;
    }

    public String getURL() {
        return "jdbc:sqlite:cell";
    }

    public String getDriverName() {
        return "CellJ";
    }

    public String getDatabaseProductName() {
        return "SQLite";
    }

    public int getDatabaseMajorVersion() {
        return 3;
    }

    public String getIdentifierQuoteString() {
        return "\"";
    }

    public boolean supportsBatchUpdates() {
        return true;
    }

    public boolean supportsGetGeneratedKeys() {
        return true;
    }

    public boolean supportsSavepoints() {
        return true;
    }

    public boolean supportsTransactions() {
        return true;
    }
}
