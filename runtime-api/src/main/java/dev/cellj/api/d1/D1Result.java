package dev.cellj.api.d1;

import dev.cellj.api.Row;
import java.util.List;

/** What one statement gave. */
public record D1Result(List<String> columnNames, List<Row> results, D1Meta meta) {
    /** The rows {@linkplain Row#as as records}. */
    public <T> List<T> toList(Class<T> type) {
        return results.stream().map(row -> row.as(type)).toList();
    }
}
