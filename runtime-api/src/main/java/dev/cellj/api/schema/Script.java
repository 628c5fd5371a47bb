package dev.cellj.api.schema;

import dev.cellj.api.ErrorCode;
import dev.cellj.api.Row;
import dev.cellj.api.Sql;
import dev.cellj.api.SqlException;
import dev.cellj.api.syntax.SqlTokens;
import java.util.ArrayList;
import java.util.List;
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
        List<String> words = tokens.stream().map(MatchResult::group).toList();
        List<Step> steps = new ArrayList<>();
        int start = 0;
        String dropped = null;
        for (int i = 0; i < words.size(); i++) {
            if (turnsForeignKeysOff(words, i)) {
                throw Migration.refused(
                        "Migration %s turns foreign keys off, which SQLite ignores in a transaction, so deletes would still cascade. Remove the pragma. %s"
                                .formatted(file, REMEDY));
            }
            if (are(words, i, "DROP", "TABLE")) {
                if (i > 0) {
                    steps.add(new Step(
                            dropped, text.substring(start, tokens.get(i).start())));
                }
                start = tokens.get(i).start();
                dropped = name(words, afterSchema(words, i + (are(words, i + 2, "IF", "EXISTS") ? 4 : 2)));
            }
        }
        if (!words.isEmpty()) {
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

    private static boolean turnsForeignKeysOff(List<String> words, int at) {
        if (!are(words, at, "PRAGMA")) {
            return false;
        }
        int pragma = afterSchema(words, at + 1);
        return name(words, pragma).equalsIgnoreCase("foreign_keys")
                && (are(words, pragma + 1, "=") || are(words, pragma + 1, "("))
                && !name(words, pragma + 2).matches("(?i)on|true|yes|1");
    }

    private static boolean are(List<String> words, int at, String... expected) {
        for (int i = 0; i < expected.length; i++) {
            if (at + i >= words.size() || !words.get(at + i).equalsIgnoreCase(expected[i])) {
                return false;
            }
        }
        return true;
    }

    private static int afterSchema(List<String> words, int at) {
        return are(words, at + 1, ".") ? at + 2 : at;
    }

    /** The word without its quotes, or "" past the end. */
    private static String name(List<String> words, int at) {
        String word = at < words.size() ? words.get(at) : "";
        if (word.length() < 2 || "'\"`[".indexOf(word.charAt(0)) < 0) {
            return word;
        }
        String quote = word.substring(word.length() - 1);
        return word.substring(1, word.length() - 1).replace(quote + quote, quote);
    }

    /** Statements, of which only the first may drop a table. */
    private record Step(@Nullable String dropped, String text) {}
}
