package dev.cellj.api.jdbc;

import dev.cellj.api.Sql;
import dev.cellj.api.Storage;
import dev.cellj.api.Transaction;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@link Connection}. Its transaction starts with its first statement, and each savepoint is one nested in that. */
final class CellConnection extends JdbcObject {
    private final Storage storage;
    private final Connection facade = as(Connection.class);

    /** The transaction, then its savepoints. */
    private final List<Level> levels = new ArrayList<>();

    private boolean autoCommit = true;
    private int savepointsMade;

    CellConnection(Storage storage) {
        this.storage = storage;
    }

    public Statement createStatement() {
        return new CellStatement(this).as(Statement.class);
    }

    public Statement createStatement(int type, int concurrency) throws SQLException {
        requireForwardOnly(type, concurrency);
        return createStatement();
    }

    public PreparedStatement prepareStatement(String sql) {
        return prepare(Query.plain(sql));
    }

    public PreparedStatement prepareStatement(String sql, int generatedKeys) {
        return prepare(Query.of(sql, generatedKeys));
    }

    public PreparedStatement prepareStatement(String sql, String[] keyColumns) {
        return prepare(Query.of(sql, keyColumns));
    }

    public PreparedStatement prepareStatement(String sql, int type, int concurrency) throws SQLException {
        requireForwardOnly(type, concurrency);
        return prepareStatement(sql);
    }

    public boolean getAutoCommit() {
        return autoCommit;
    }

    public void setAutoCommit(boolean on) {
        if (on) {
            commitFrom(0);
        }
        autoCommit = on;
    }

    public void commit() {
        requireManualCommit();
        commitFrom(0);
    }

    public void rollback() {
        requireManualCommit();
        rollBackFrom(0);
    }

    /** The savepoint stays, to be rolled back to again. */
    public void rollback(Savepoint savepoint) {
        rollBackFrom(levelOf(savepoint));
        levels.add(new Level(savepoint, storage.beginTransaction()));
    }

    public Savepoint setSavepoint() {
        return setSavepoint(null);
    }

    public Savepoint setSavepoint(@Nullable String name) {
        requireManualCommit();
        beginIfManual();
        Savepoint savepoint = new Mark(++savepointsMade, name);
        levels.add(new Level(savepoint, storage.beginTransaction()));
        return savepoint;
    }

    public void releaseSavepoint(Savepoint savepoint) {
        commitFrom(levelOf(savepoint));
    }

    public int getTransactionIsolation() {
        return Connection.TRANSACTION_SERIALIZABLE;
    }

    /** JDBC lets a driver give a stricter level than was asked for. */
    public void setTransactionIsolation(int level) {}

    public boolean isReadOnly() {
        return false;
    }

    /** JDBC makes this a hint. */
    public void setReadOnly(boolean readOnly) {}

    public boolean isValid(int timeoutSeconds) {
        return !isClosed();
    }

    public DatabaseMetaData getMetaData() {
        return new Product(facade).as(DatabaseMetaData.class);
    }

    @Override
    public void close() {
        super.close();
        while (!levels.isEmpty()) {
            levels.removeLast().transaction.close();
        }
    }

    Connection facade() {
        return facade;
    }

    /** The database, ready for a statement of this connection. */
    Sql sql() {
        beginIfManual();
        return storage.sql();
    }

    private PreparedStatement prepare(Query query) {
        return new CellPreparedStatement(this, query).as(PreparedStatement.class);
    }

    private void beginIfManual() {
        if (!autoCommit && levels.isEmpty()) {
            levels.add(new Level(null, storage.beginTransaction()));
        }
    }

    private void commitFrom(int level) {
        while (levels.size() > level) {
            levels.getLast().transaction.commit();
            levels.removeLast();
        }
    }

    private void rollBackFrom(int level) {
        while (levels.size() > level) {
            levels.getLast().transaction.rollback();
            levels.removeLast();
        }
    }

    private int levelOf(Savepoint savepoint) {
        for (int level = levels.size() - 1; level > 0; level--) {
            if (savepoint.equals(levels.get(level).savepoint)) {
                return level;
            }
        }
        throw new IllegalStateException("That savepoint has ended, or belongs to another connection.");
    }

    private void requireManualCommit() {
        if (autoCommit) {
            throw new IllegalStateException("This connection has no transaction. Call setAutoCommit(false) first.");
        }
    }

    private static void requireForwardOnly(int type, int concurrency) throws SQLException {
        if (type != ResultSet.TYPE_FORWARD_ONLY || concurrency != ResultSet.CONCUR_READ_ONLY) {
            throw new SQLFeatureNotSupportedException("A cell's result sets are forward-only and read-only.", "0A000");
        }
    }

    private record Level(@Nullable Savepoint savepoint, Transaction transaction) {}

    private static final class Mark implements Savepoint {
        private final int id;
        private final @Nullable String name;

        Mark(int id, @Nullable String name) {
            this.id = id;
            this.name = name;
        }

        @Override
        public int getSavepointId() {
            return id;
        }

        @Override
        public String getSavepointName() throws SQLException {
            if (name == null) {
                throw new SQLException("Savepoint " + id + " has no name.");
            }
            return name;
        }
    }
}
