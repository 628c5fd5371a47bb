package dev.cellj.api.schema;

import dev.cellj.api.ErrorCode;
import dev.cellj.api.Row;
import dev.cellj.api.Sql;
import dev.cellj.api.SqlException;
import dev.cellj.spi.sql.SqlTokens;
import dev.cellj.spi.sql.SqlWords;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/**
 * A migration's SQL, which may not lose rows unawares.
 *
 * <p>SQLite's recipe for rebuilding a table turns foreign keys off, which it ignores in a transaction. The recipe's
 * {@code DROP TABLE} then deletes the children of every row. So the pragma is refused, and the text is cut before each
 * {@code DROP TABLE} to check the schema as it is at that point.
 */
record Script(List<Step> steps) {
    private static final String DEPENDENTS = """
            SELECT child.name, link.on_delete FROM sqlite_schema child, pragma_foreign_key_list(child.name) link
            WHERE child.type = 'table' AND child.name NOT LIKE '\\_cf\\_%' ESCAPE '\\' AND child.name <> ?1 COLLATE NOCASE
              AND link."table" = ?1 COLLATE NOCASE AND link.on_delete IN ('CASCADE', 'SET NULL', 'SET DEFAULT')""";

    private static final String REMEDY =
            "To rebuild a table, rebuild those that refer to it too: create and fill the new "
                    + "tables, drop the old children, drop the old parent, then rename.";

    static Script parse(String file, String text) {
        List<MatchResult> tokens = SqlTokens.of(text);
        SqlWords words = SqlWords.of(tokens);
        List<Step> steps = new ArrayList<>();
        int start = 0;
        String dropped = null;
        for (int i = 0; i < tokens.size(); i++) {
            if (!words.foreignKeysSwitch(i).orElse(true)) {
                throw Migration.refused(
                        "Migration %s turns foreign keys off, which SQLite ignores in a transaction, so deletes would still cascade. Remove the pragma. %s"
                                .formatted(file, REMEDY));
            }
            Optional<String> table = words.droppedTable(i);
            if (table.isPresent()) {
                if (i > 0) {
                    steps.add(new Step(
                            dropped, text.substring(start, tokens.get(i).start())));
                }
                start = tokens.get(i).start();
                dropped = table.get();
            }
        }
        if (!tokens.isEmpty()) {
            steps.add(new Step(dropped, text.substring(start)));
        }
        return new Script(List.copyOf(steps));
    }

    void run(Sql sql) {
        for (Step step : steps) {
            if (step.dropped != null) {
                requireNoDependents(sql, step.dropped);
            }
            sql.exec(step.text);
        }
        // A deferred constraint would otherwise fail at the turn's commit, which resets the cell and names no file.
        sql.exec("PRAGMA foreign_key_check").stream().findFirst().ifPresent(orphan -> {
            throw new SqlException(
                    ErrorCode.SQL_CONSTRAINT,
                    "A row of %s refers to no row of %s.".formatted(orphan.get("table"), orphan.get("parent")));
        });
    }

    private static void requireNoDependents(Sql sql, String table) {
        List<Row> dependents = sql.exec(DEPENDENTS, table).toList();
        if (!dependents.isEmpty()) {
            Row first = dependents.getFirst();
            throw new SqlException(
                    ErrorCode.SQL_CONSTRAINT,
                    "DROP TABLE %s would run ON DELETE %s on the rows of %s. %s"
                            .formatted(table, first.get("on_delete"), first.get("name"), REMEDY));
        }
    }

    /** Statements, of which only the first may drop a table. */
    private record Step(@Nullable String dropped, String text) {}
}
