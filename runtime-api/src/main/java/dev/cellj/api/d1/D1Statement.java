package dev.cellj.api.d1;

import dev.cellj.api.Row;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An immutable statement, which can run any number of times. A result has up to 100,000 rows and 32 MiB. */
public interface D1Statement {
    /**
     * The same SQL with these arguments, which are those of {@link dev.cellj.api.Sql#exec}. NaN and the infinities bind as
     * NULL.
     *
     * @throws dev.cellj.api.SqlException {@link dev.cellj.api.ErrorCode#UNSTORABLE_VALUE} for any other type
     */
    D1Statement bind(@Nullable Object... arguments);

    /** Runs it. */
    D1Result all();

    /** The same as {@link #all}. */
    default D1Result run() {
        return all();
    }

    /** Runs it, and gives its rows {@linkplain Row#as as records}. */
    default <T> List<T> all(Class<T> type) {
        return all().toList(type);
    }

    /** Runs it, and gives its first row. A query stops there. */
    Optional<Row> first();

    /** The first row {@linkplain Row#as as a record}. */
    default <T> Optional<T> first(Class<T> type) {
        return first().map(row -> row.as(type));
    }

    /** One value of the first row; empty if there is no row, or the value is NULL. Throws if the row lacks the column. */
    default <T> Optional<T> first(String column, Class<T> type) {
        return first().filter(row -> !row.isNull(column)).map(row -> row.get(column, type));
    }

    /** Runs it, and gives each row's values by position. */
    default List<List<@Nullable Object>> raw() {
        return all().results().stream().map(Row::values).toList();
    }
}
