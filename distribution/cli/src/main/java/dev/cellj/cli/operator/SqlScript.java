package dev.cellj.cli.operator;

import dev.cellj.api.Cursor;
import dev.cellj.api.Row;
import dev.cellj.api.Sql;
import dev.cellj.cli.operator.CellOperations.Answer;
import dev.cellj.cli.operator.CellOperations.Effect;
import dev.cellj.cli.operator.CellOperations.Query;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs an operator's SQL, and gathers an answer of bounded size. */
final class SqlScript {
    private static final long MAX_ANSWER_BYTES = 8 << 20;
    private static final int BYTES_PER_VALUE = 16;

    private SqlScript() {}

    static Answer run(Sql sql, Query query) {
        // A cursor counts only the last statement's rows, and no change to the schema.
        List<List<@Nullable Object>> schemaBefore = schema(sql);
        long changesBefore = totalChanges(sql);
        Cursor cursor = sql.exec(query.sql());
        Iterator<Row> remaining = cursor.iterator();
        List<List<@Nullable Object>> rows = new ArrayList<>();
        long bytes = 0;
        while (rows.size() < query.maxRows() && bytes < MAX_ANSWER_BYTES && remaining.hasNext()) {
            List<@Nullable Object> row = remaining.next().values();
            rows.add(row);
            bytes += row.stream().mapToLong(SqlScript::size).sum();
        }
        boolean isTruncated = remaining.hasNext();
        long written = totalChanges(sql) - changesBefore;
        boolean wrote = written > 0 || !schema(sql).equals(schemaBefore);
        return new Answer(cursor.columnNames(), rows, isTruncated, written, wrote ? Effect.WROTE : Effect.NONE);
    }

    private static List<List<@Nullable Object>> schema(Sql sql) {
        return sql.exec("SELECT sql FROM sqlite_schema").stream()
                .map(Row::values)
                .toList();
    }

    private static long totalChanges(Sql sql) {
        return sql.exec("SELECT total_changes()").one().getLong(0);
    }

    private static long size(@Nullable Object value) {
        return switch (value) {
            case String text -> BYTES_PER_VALUE + text.length();
            case byte[] blob -> BYTES_PER_VALUE + blob.length;
            case null, default -> BYTES_PER_VALUE;
        };
    }
}
