package dev.cellj.api.jdbc;

import dev.cellj.spi.sql.SqlTokens;
import java.sql.Statement;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A statement's SQL. Generated keys come from {@code RETURNING}, which unlike {@code last_insert_rowid()} is right for
 * many rows, ignored rows and upserts.
 *
 * @param returnsKeys whether its rows are generated keys rather than a result
 */
record Query(String sql, boolean returnsKeys) {
    static Query plain(String sql) {
        return new Query(sql, false);
    }

    static Query of(String sql, int generatedKeys) {
        return generatedKeys == Statement.RETURN_GENERATED_KEYS ? returning(sql, "rowid") : plain(sql);
    }

    static Query of(String sql, String[] keyColumns) {
        // Backticks, since SQLite may read an unknown name in double quotes as a string.
        String columns = Stream.of(keyColumns)
                .map(column -> "`" + column.replace("`", "``") + "`")
                .collect(Collectors.joining(", "));
        return columns.isEmpty() ? plain(sql) : returning(sql, columns);
    }

    private static Query returning(String sql, String columns) {
        List<MatchResult> tokens = SqlTokens.of(sql).stream()
                .filter(token -> !token.group().equals(";"))
                .toList();
        if (tokens.isEmpty()
                || !is(tokens.getFirst(), "INSERT", "REPLACE", "UPDATE", "DELETE", "WITH")
                || tokens.stream().noneMatch(token -> is(token, "INTO", "UPDATE", "DELETE"))) {
            return plain(sql);
        }
        return tokens.stream().anyMatch(token -> is(token, "RETURNING"))
                ? new Query(sql, true)
                : new Query(sql.substring(0, tokens.getLast().end()) + " RETURNING " + columns, true);
    }

    private static boolean is(MatchResult token, String... keywords) {
        return Stream.of(keywords).anyMatch(token.group()::equalsIgnoreCase);
    }
}
