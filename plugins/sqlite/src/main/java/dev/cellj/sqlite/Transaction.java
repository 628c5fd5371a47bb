package dev.cellj.sqlite;

import dev.cellj.spi.sql.Access;

/** The turn's transaction, which begins when it is first needed. */
final class Transaction {
    private final Connection connection;
    private final StatementCache cache;
    private boolean open;
    private int savepoints;

    Transaction(Connection connection, StatementCache cache) {
        this.connection = connection;
        this.cache = cache;
    }

    boolean isOpen() {
        return open;
    }

    /** Whether SQLite has rolled the transaction back of its own accord. */
    boolean wasDropped() {
        return open && !connection.inTransaction();
    }

    boolean hasSavepoints() {
        return savepoints > 0;
    }

    void begin() {
        if (!open) {
            run("BEGIN");
            open = true;
        }
    }

    void commit() {
        end("COMMIT");
    }

    void rollback() {
        end("ROLLBACK");
    }

    void savepoint() {
        begin();
        run("SAVEPOINT s");
        savepoints++;
    }

    void releaseSavepoint() {
        run("RELEASE s");
        savepoints--;
    }

    void rollbackSavepoint() {
        run("ROLLBACK TO s");
        releaseSavepoint();
    }

    private void end(String sql) {
        if (open) {
            run(sql);
            forget();
        }
    }

    /** Accepts that the transaction is over. */
    void forget() {
        open = false;
        savepoints = 0;
    }

    private void run(String sql) {
        Statement statement = cache.take(Access.RUNTIME, sql);
        if (statement == null) {
            try (Script script = new Script(connection, Access.RUNTIME, sql)) {
                statement = script.next();
            }
        }
        try {
            statement.step();
        } finally {
            cache.give(sql, statement);
        }
    }
}
