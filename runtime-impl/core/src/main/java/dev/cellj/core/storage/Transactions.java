package dev.cellj.core.storage;

import dev.cellj.api.Transaction;
import dev.cellj.core.turn.Turns;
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

    <T extends @Nullable Object> T run(Transaction.Work<T> work) {
        return turns.exclusion().transaction(() -> {
            Savepoint outer = innermost;
            Savepoint savepoint = new Savepoint();
            database.run(CellSql::savepoint);
            innermost = savepoint;
            try {
                T result = work.run(savepoint);
                turns.checkAlive();
                if (!savepoint.rolledBack) {
                    database.run(CellSql::releaseSavepoint);
                }
                return result;
            } catch (Throwable e) {
                if (!turns.hasEnded()) {
                    savepoint.rollback();
                }
                throw e;
            } finally {
                innermost = outer;
            }
        });
    }

    /** Throws unless this thread may use storage now. */
    void checkUsable() {
        turns.requireTurn();
        if (innermost != null && innermost.rolledBack) {
            throw new IllegalStateException("This transaction was rolled back. Return from it before using storage.");
        }
    }

    private final class Savepoint implements Transaction {
        boolean rolledBack;

        @Override
        public void rollback() {
            turns.requireTurn();
            if (rolledBack) {
                return;
            }
            if (innermost != this) {
                throw new IllegalStateException("This transaction has committed, or one inside it is still running.");
            }
            database.rollbackSavepoint();
            rolledBack = true;
        }
    }
}
