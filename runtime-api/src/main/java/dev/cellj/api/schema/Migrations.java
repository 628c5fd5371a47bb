package dev.cellj.api.schema;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.Row;
import dev.cellj.api.Sql;
import dev.cellj.api.SqlException;
import dev.cellj.api.Storage;
import java.util.List;

/**
 * Brings each cell's schema up to date from numbered SQL files. Immutable.
 *
 * <pre>{@code
 * private static final Migrations SCHEMA = Migrations.fromResources(Room.class, "db");
 *
 * public Room(CellContext ctx) {
 *     SCHEMA.apply(ctx.storage());
 * }
 * }</pre>
 *
 * <p>The table {@code cellj_migrations} records what has run. Each checksum there covers its file and all before it, so
 * the last row alone shows that a cell is up to date.
 */
public final class Migrations {
    private static final String CREATE_LEDGER = """
            CREATE TABLE IF NOT EXISTS cellj_migrations (
              number INTEGER PRIMARY KEY, file TEXT NOT NULL, checksum TEXT NOT NULL)""";

    private final List<Migration> migrations;

    private Migrations(List<Migration> migrations) {
        this.migrations = migrations;
    }

    /**
     * Reads the files named like {@code 0001_name.sql} in a folder of resources.
     *
     * @param anchor any class of the application
     * @param folder from the root of its resources, such as {@code db} for {@code src/main/resources/db}
     * @throws CellJException {@link ErrorCode#BAD_DEPLOYMENT} if there is no such file, one has no number, or the
     *     numbers repeat or skip
     */
    public static Migrations fromResources(Class<?> anchor, String folder) {
        return new Migrations(Migration.sequence(new ResourceFolder(anchor, folder).readSqlFiles()));
    }

    /**
     * Runs the files that this database has not had, all in one transaction. If it throws, nothing has changed.
     *
     * @throws CellJException {@link ErrorCode#BAD_DEPLOYMENT} if the database has had a file that this code lacks or has
     *     changed; a {@link SqlException} that names the file if one fails
     */
    public void apply(Storage storage) {
        Sql sql = storage.sql();
        if (!isUpToDate(sql)) {
            storage.transaction(() -> applyPending(sql));
        }
    }

    private boolean isUpToDate(Sql sql) {
        try {
            return sql.exec("SELECT checksum FROM cellj_migrations ORDER BY number DESC LIMIT 1")
                    .toList(String.class)
                    .contains(migrations.getLast().checksum());
        } catch (SqlException _) {
            // A new cell has no such table. Any other fault recurs in applyPending.
            return false;
        }
    }

    private void applyPending(Sql sql) {
        sql.exec(CREATE_LEDGER);
        List<Row> applied = sql.exec("SELECT file, checksum FROM cellj_migrations ORDER BY number")
                .toList();
        for (int i = 0; i < applied.size(); i++) {
            requireUnchanged(i, applied.get(i));
        }
        for (Migration migration : migrations.subList(applied.size(), migrations.size())) {
            migration.run(sql);
            sql.exec(
                    "INSERT INTO cellj_migrations VALUES (?, ?, ?)",
                    migration.number(),
                    migration.file(),
                    migration.checksum());
        }
    }

    private void requireUnchanged(int index, Row applied) {
        String file = applied.getString("file");
        if (index == migrations.size()) {
            throw Migration.refused(
                    "This cell's schema is newer than the code: it has had %s, and the code ends at %s. Deploy code that has that file."
                            .formatted(file, migrations.getLast().file()));
        }
        Migration migration = migrations.get(index);
        if (!migration.checksum().equals(applied.getString("checksum"))) {
            throw Migration.refused(
                    "Migration %s differs from the %s that this cell has had in its place. Put that back, and make the change in a new last file."
                            .formatted(migration.file(), file));
        }
    }
}
