package dev.cellj.d1;

import dev.cellj.api.CellJException;
import dev.cellj.api.Cursor;
import dev.cellj.api.Row;
import dev.cellj.api.Sql;
import dev.cellj.api.SqlException;
import dev.cellj.api.Storage;
import dev.cellj.api.Transaction;
import dev.cellj.d1.Database.Outcome;
import dev.cellj.d1.Database.Query;
import dev.cellj.spi.time.Timekeeper;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/**
 * Runs a database's statements, in its cell's turns.
 *
 * <p>Callers share one connection, so a pragma lasts only until its transaction ends. A table is dropped with foreign keys
 * off, and they are checked at the commit: so rebuilding a parent keeps its children, which SQLite would delete. They
 * are checked after {@code defer_foreign_keys = off} too, at which SQLite forgets those that are broken.
 */
final class Runner {
    private static final int KNOWN_SHAPES = 256;
    private static final int KNOWN_SQL_CHARS = 4096;
    private static final long UNKNOWN = -1;
    private static final String DEFAULT_PRAGMAS = """
            PRAGMA case_sensitive_like = 0; PRAGMA ignore_check_constraints = 0; PRAGMA legacy_alter_table = 0;
            PRAGMA recursive_triggers = 0; PRAGMA reverse_unordered_selects = 0; PRAGMA foreign_keys = 1""";

    private final Storage storage;
    private final Sql sql;
    private final Timekeeper time;
    private final SequencedMap<String, Shape> shapes =
            new LinkedHashMap<>(KNOWN_SHAPES, 0.75f, /* accessOrder= */ true);
    private @Nullable Transaction innermost;
    private boolean foreignKeysAreOn = true;
    private boolean ranPragma;
    private long sizeBytes = UNKNOWN;

    Runner(Storage storage, Timekeeper time) {
        this.storage = storage;
        this.time = time;
        sql = storage.sql();
    }

    Outcome runAlone(Query query) {
        return shapeOf(query.sql()).kind() == Shape.Kind.READ
                ? run(query, new ResultBudget())
                : inTransaction(_ -> run(query, new ResultBudget()));
    }

    /** Inside {@link #inTransaction}. A failure undoes only its own statement. */
    List<Outcome> run(List<Query> queries) {
        ResultBudget budget = new ResultBudget();
        return queries.stream().map(query -> run(query, budget)).toList();
    }

    /** Transactions nest. */
    <T> T inTransaction(Transaction.Work<T> work) {
        Transaction outer = innermost;
        boolean foreignKeysWereOn = foreignKeysAreOn;
        try {
            return storage.transaction(transaction -> {
                innermost = transaction;
                return work.run(transaction);
            });
        } finally {
            innermost = outer;
            foreignKeysAreOn = foreignKeysWereOn;
            sizeBytes = UNKNOWN;
            if (outer == null && ranPragma) {
                ranPragma = false;
                sql.exec(DEFAULT_PRAGMAS);
            }
        }
    }

    private Outcome run(Query query, ResultBudget budget) {
        try {
            Shape shape = shapeOf(query.sql());
            ranPragma |= shape.kind() == Shape.Kind.PRAGMA;
            if (shape.foreignKeysSwitch().isPresent()) {
                foreignKeysAreOn = shape.foreignKeysSwitch().get();
                enforceForeignKeys(foreignKeysAreOn);
                return new Outcome(List.of(), List.of(), 0, 0, 0, 0, 0, false, size());
            }
            if (shape.kind() == Shape.Kind.DROP_TABLE || shape.endsDeferral()) {
                return executeAndCheckLater(query, shape, budget);
            }
            // Rows past the limit come after the write that they are to undo.
            return shape.hasReturning()
                    ? storage.transaction(() -> execute(query, shape, budget))
                    : execute(query, shape, budget);
        } catch (CellJException e) {
            if (query.place().isEmpty()) {
                throw e;
            }
            String message = query.place() + ": " + e.getMessage();
            throw e instanceof SqlException
                    ? new SqlException(e.code(), message)
                    : new CellJException(e.code(), message, e);
        }
    }

    /** With foreign keys off, which has all of them checked at the commit. */
    private Outcome executeAndCheckLater(Query query, Shape shape, ResultBudget budget) {
        enforceForeignKeys(false);
        try {
            return execute(query, shape, budget);
        } finally {
            enforceForeignKeys(foreignKeysAreOn);
        }
    }

    private Outcome execute(Query query, Shape shape, ResultBudget budget) {
        long start = time.nanoTime();
        Cursor cursor = sql.exec(query.sql(), query.arguments().toArray());
        List<List<@Nullable Object>> rows = budget.read(cursor, query.firstRowOnly());
        long nanos = time.nanoTime() - start;
        long changes = 0;
        long lastRowId = 0;
        if (cursor.rowsWritten() > 0 && !shape.changesSchema()) {
            Row counts = sql.exec("SELECT changes(), last_insert_rowid()").one();
            changes = counts.getLong(0);
            lastRowId = shape.kind() == Shape.Kind.INSERT && changes > 0 ? counts.getLong(1) : 0;
        }
        boolean changedDb = cursor.rowsWritten() > 0 || shape.changesSchema();
        sizeBytes = changedDb ? UNKNOWN : sizeBytes;
        return new Outcome(
                cursor.columnNames(),
                rows,
                nanos,
                cursor.rowsRead(),
                cursor.rowsWritten(),
                changes,
                lastRowId,
                changedDb,
                size());
    }

    private void enforceForeignKeys(boolean enforced) {
        Objects.requireNonNull(innermost).enforceForeignKeys(enforced);
    }

    private long size() {
        if (sizeBytes == UNKNOWN) {
            sizeBytes = sql.databaseSize();
        }
        return sizeBytes;
    }

    private Shape shapeOf(String text) {
        if (text.length() > KNOWN_SQL_CHARS) {
            return Shape.of(text);
        }
        Shape shape = shapes.computeIfAbsent(text, Shape::of);
        if (shapes.size() > KNOWN_SHAPES) {
            shapes.pollFirstEntry();
        }
        return shape;
    }
}
