package dev.cellj.core.storage;

import dev.cellj.api.Row;
import dev.cellj.api.TypeOf;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** A row that has left SQLite, and so needs no turn. */
@SuppressWarnings("unchecked") // Both conversions give the type that they were asked for.
final class SqlRow implements Row {
    private final Columns columns;
    private final @Nullable Object[] values;

    SqlRow(Columns columns, @Nullable Object[] values) {
        this.columns = columns;
        this.values = values;
    }

    @Override
    public int indexOf(String column) {
        return columns.indexOf(column);
    }

    @Override
    public @Nullable Object get(int column) {
        return values[Objects.checkIndex(column, values.length)];
    }

    @Override
    public <T> T get(int column, Class<T> type) {
        return (T) SqlValues.fromSql(get(column), type, columns.names().get(column));
    }

    @Override
    public <T> T as(TypeOf<T> type) {
        return (T) columns.readerOf(type.type()).read(values);
    }

    @Override
    public List<@Nullable Object> values() {
        return Collections.<@Nullable Object>unmodifiableList(Arrays.<@Nullable Object>asList(values));
    }

    @Override
    public SequencedMap<String, @Nullable Object> toMap() {
        SequencedMap<String, @Nullable Object> map = new LinkedHashMap<>();
        for (int i = 0; i < values.length; i++) {
            map.put(columns.names().get(i), values[i]);
        }
        return map;
    }

    @Override
    public String toString() {
        return toMap().toString();
    }
}
