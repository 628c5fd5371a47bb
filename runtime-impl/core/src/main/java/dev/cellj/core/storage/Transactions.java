package dev.cellj.core.storage;

import dev.cellj.api.Transaction;
import dev.cellj.core.turn.Turns;
import dev.cellj.core.turn.Unchecked;
import dev.cellj.spi.sql.CellSql;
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

        private boolean rolledBack;
        private boolean ended;

        Savepoint(boolean scoped) {
            this.scoped = scoped;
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

        /** Any transaction that was left open inside this one is rolled back. */
        void end(boolean keep) {
            while (innermost != this && innermost != null) {
                innermost.end(false);
            }
            if (keep && !rolledBack) {
                database.run(CellSql::releaseSavepoint);
            } else if (!rolledBack) {
                undo();
            }
            ended = true;
            innermost = outer;
            turns.exclusion().leaveTransaction();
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
