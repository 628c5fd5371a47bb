package dev.cellj.core.storage;

import static java.lang.System.Logger.Level.ERROR;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.spi.page.PageSource;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Point-in-time recovery. A restore does not rewind the cell's history: it adds one commit that has the old pages, so
 * it can be undone like any other change.
 *
 * <p>The bookmark that undoes a restore is handed out before the state that it names exists. So it is an alias, which
 * the restore binds. The aliases are a table that every restore carries over. Used only in turns.
 */
final class History {
    private static final System.Logger LOG = System.getLogger(History.class.getName());
    private static final String UNDO = "-undo";
    private static final long ALIASES_KEPT = 100;

    private final CellDatabase database;

    /** A row with no {@code undone_by} is a restore that the next activation is to make. */
    private final ReservedTable restores;

    History(CellDatabase database) {
        this.database = database;
        restores = new ReservedTable(
                database,
                "_cf_cellj_restores",
                "CREATE TABLE _cf_cellj_restores (alias TEXT NOT NULL, target TEXT NOT NULL, undone_by TEXT)");
    }

    String currentBookmark() {
        settle();
        return database.askStream(stream -> stream.bookmark());
    }

    String bookmarkAt(Instant time) {
        settle();
        return database.askStream(stream -> stream.bookmarkAt(time));
    }

    String requestRestore(String bookmark) {
        String alias = currentBookmark() + UNDO;
        String target = check(bookmark);
        restores.create();
        cancelRequest();
        database.execute("INSERT INTO _cf_cellj_restores VALUES (?, ?, NULL)", alias, target);
        return alias;
    }

    /** Makes the restore that was asked for, if one was, and says so. The caller commits it. */
    boolean restoreIfRequested() {
        Object target = restores.exists()
                ? database.value("SELECT target FROM _cf_cellj_restores WHERE undone_by IS NULL")
                : null;
        if (target == null) {
            return false;
        }
        String undo = currentBookmark();
        PageSource past;
        try {
            past = database.askStream(stream -> stream.restore((String) target));
        } catch (CellJException e) {
            if (e.code() != ErrorCode.NO_SUCH_HISTORY) {
                throw e;
            }
            LOG.log(
                    ERROR,
                    database.turns().describe() + " stays as it is, since its restore has expired: " + e.getMessage());
            cancelRequest();
            return false;
        }
        database.execute("UPDATE _cf_cellj_restores SET undone_by = ? WHERE undone_by IS NULL", undo);
        replaceWith(past);
        return true;
    }

    /** Puts other pages in the database's place. The caller commits it. */
    void replaceWith(PageSource pages) {
        cancelRequest();
        keepAcross(() -> database.replaceWith(pages));
    }

    /** Runs something that takes away every table, and keeps this cell's restores. */
    void keepAcross(Runnable wipe) {
        List<@Nullable Object[]> rows = new ArrayList<>();
        if (restores.exists()) {
            database.forEach(
                    "SELECT * FROM _cf_cellj_restores ORDER BY rowid DESC LIMIT ?", List.of(ALIASES_KEPT), rows::add);
        }
        wipe.run();
        restores.drop();
        for (@Nullable Object[] row : rows.reversed()) {
            restores.create();
            database.execute("INSERT INTO _cf_cellj_restores VALUES (?, ?, ?)", row);
        }
    }

    /** The stream's own bookmark for this one. Throws unless history has it. */
    String check(String bookmark) {
        String target = bookmark.endsWith(UNDO) ? resolve(bookmark) : bookmark;
        database.askStream(stream -> stream.restore(target)).close();
        return target;
    }

    private String resolve(String alias) {
        Object bound = restores.exists()
                ? database.value(
                        "SELECT coalesce(undone_by, replace(alias, ?, '')) FROM _cf_cellj_restores WHERE alias = ? ORDER BY rowid DESC LIMIT 1",
                        UNDO,
                        alias)
                : null;
        if (bound == null) {
            throw new CellJException(
                    ErrorCode.NO_SUCH_HISTORY,
                    "That bookmark undoes none of the cell's last " + ALIASES_KEPT + " restores.");
        }
        return (String) bound;
    }

    /** A restore that is never made is undone by the state in which it was asked for. */
    private void cancelRequest() {
        if (restores.exists()) {
            database.execute(
                    "UPDATE _cf_cellj_restores SET undone_by = replace(alias, ?, '') WHERE undone_by IS NULL", UNDO);
        }
    }

    private void settle() {
        database.turns().exclusion().refuseInTransaction("A bookmark");
        database.turns().exclusion().sync();
    }
}
