package dev.cellj.core.storage;

import dev.cellj.api.ErrorCode;
import dev.cellj.api.SqlException;
import dev.cellj.api.Transaction;
import dev.cellj.core.turn.Turns;
import dev.cellj.spi.Unchecked;
import dev.cellj.spi.sql.CellSql;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Explicit transactions, as savepoints inside the turn's own transaction. Used only in turns. */
final class Transactions {
    private final CellDatabase database;
    private final Turns turns;
    private @Nullable Savepoint innermost;

    Transactions(CellDatabase database) {
        this.database = database;
        turns = database.turns();
    }

    /** Starts a transaction that its caller ends. */
    Transaction begin() {
        return new Savepoint(false);
    }

    <T extends @Nullable Object> T run(Transaction.Work<T> work) {
        Savepoint savepoint = new Savepoint(true);
        boolean succeeded = false;
        try {
            T result = Unchecked.call(() -> work.run(savepoint));
            turns.checkAlive();
            succeeded = true;
            return result;
        } finally {
            if (!turns.hasEnded()) {
                savepoint.end(succeeded);
            }
        }
    }

    /** Throws unless this thread may use storage now. */
    void checkUsable() {
        turns.requireTurn();
        if (innermost != null && innermost.rolledBack) {
            throw new IllegalStateException("This transaction was rolled back. Return from it before using storage.");
        }
    }

    private final class Savepoint implements Transaction {
        private final @Nullable Savepoint outer = innermost;

        /** Whether a lambda's return ends it, rather than its handle. */
        private final boolean scoped;

        /** One that was broken before is the turn's to mend. */
        private final boolean checksDeferred;
        /** Whether foreign keys were on before this switched them; null if it has not. */
        private @Nullable Boolean enforcedBefore;

        private boolean rolledBack;
        private boolean ended;

        Savepoint(boolean scoped) {
            this.scoped = scoped;
            checksDeferred = outer == null && !database.use(CellSql::hasDeferredViolation);
            turns.exclusion().enterTransaction(() -> end(false));
            innermost = this;
            database.run(CellSql::savepoint);
        }

        @Override
        public void rollback() {
            turns.requireTurn();
            if (!rolledBack) {
                requireInnermost();
                undo();
                if (!scoped) {
                    end(false);
                }
            }
        }

        @Override
        public void commit() {
            turns.requireTurn();
            requireInnermost();
            if (scoped) {
                throw new IllegalStateException("This transaction commits when its lambda returns.");
            }
            end(true);
        }

        @Override
        public void close() {
            if (!ended && !turns.hasEnded()) {
                rollback();
            }
        }

        @Override
        public void enforceForeignKeys(boolean enforced) {
            turns.requireTurn();
            requireInnermost();
            boolean before = database.use(sql -> sql.enforceForeignKeys(enforced));
            if (enforcedBefore == null && before != enforced) {
                enforcedBefore = before;
            }
        }

        @Override
        public void allow(Duration time) {
            turns.requireTurn();
            requireInnermost();
            turns.exclusion().allow(time);
        }

        /** Any transaction that was left open inside this one is rolled back. */
        void end(boolean keep) {
            while (innermost != this && innermost != null) {
                innermost.end(false);
            }
            SqlException violation = keep && !rolledBack ? violation() : null;
            if (enforcedBefore != null) {
                boolean enforced = enforcedBefore;
                database.run(sql -> sql.enforceForeignKeys(enforced));
            }
            if (keep && !rolledBack && violation == null) {
                database.run(CellSql::releaseSavepoint);
            } else if (!rolledBack) {
                undo();
            }
            ended = true;
            innermost = outer;
            turns.exclusion().leaveTransaction();
            if (violation != null) {
                throw violation;
            }
        }

        private @Nullable SqlException violation() {
            if (enforcedBefore == null && !(checksDeferred && database.use(CellSql::hasDeferredViolation))) {
                return null;
            }
            try {
                @Nullable
                Object[] orphan = database.next(
                        database.execute("SELECT \"table\", parent FROM pragma_foreign_key_check LIMIT 1"));
                if (orphan != null) {
                    return new SqlException(
                            ErrorCode.SQL_CONSTRAINT,
                            "FOREIGN KEY constraint failed: a row of %s refers to no row of %s, so the transaction is undone."
                                    .formatted(orphan[0], orphan[1]));
                }
                if (checksDeferred && database.use(CellSql::hasDeferredViolation)) {
                    // SQLite's count of broken keys misses what was mended while they were off. This clears it.
                    database.execute("PRAGMA defer_foreign_keys = OFF");
                }
                return null;
            } catch (SqlException mismatch) {
                return mismatch;
            }
        }

        private void undo() {
            database.rollbackSavepoint();
            rolledBack = true;
        }

        private void requireInnermost() {
            if (innermost != this) {
                throw new IllegalStateException("This transaction has ended, or one inside it is still open.");
            }
        }
    }
}
