package dev.cellj.api;

import java.util.List;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/**
 * One row, which stays valid after its cursor moves on. Columns go by position from 0, or by name in any letter case;
 * of duplicate names the last counts.
 *
 * <p>The typed getters throw {@link SqlException} for NULL, and for a value that they cannot give exactly. Use
 * {@link #isNull} or {@link #get(int)} for a column that may be NULL.
 */
public interface Row {
    /** The position of the named column. Throws {@link SqlException} if there is none. */
    int indexOf(String column);

    /** The value as SQLite has it: null, or a {@code Long}, {@code Double}, {@code String} or {@code byte[]}. */
    @Nullable
    Object get(int column);

    default @Nullable Object get(String column) {
        return get(indexOf(column));
    }

    /** The value as any type that {@link Sql#exec} binds. */
    <T> T get(int column, Class<T> type);

    default <T> T get(String column, Class<T> type) {
        return get(indexOf(column), type);
    }

    default boolean isNull(int column) {
        return get(column) == null;
    }

    default boolean isNull(String column) {
        return isNull(indexOf(column));
    }

    default long getLong(int column) {
        return get(column, Long.class);
    }

    default long getLong(String column) {
        return getLong(indexOf(column));
    }

    default int getInt(int column) {
        return get(column, Integer.class);
    }

    default int getInt(String column) {
        return getInt(indexOf(column));
    }

    default double getDouble(int column) {
        return get(column, Double.class);
    }

    default double getDouble(String column) {
        return getDouble(indexOf(column));
    }

    default boolean getBoolean(int column) {
        return get(column, Boolean.class);
    }

    default boolean getBoolean(String column) {
        return getBoolean(indexOf(column));
    }

    default String getString(int column) {
        return get(column, String.class);
    }

    default String getString(String column) {
        return getString(indexOf(column));
    }

    default byte[] getBytes(int column) {
        return get(column, byte[].class);
    }

    default byte[] getBytes(String column) {
        return getBytes(indexOf(column));
    }

    /**
     * The row as a record. Each component takes the column of its name, ignoring case and underscores; NULL gives null
     * or an empty {@code Optional}. A row of one column can also be read as that column's type.
     */
    default <T> T as(Class<T> type) {
        return as(TypeOf.of(type));
    }

    /** As {@link #as(Class)}, for a generic record. */
    <T> T as(TypeOf<T> type);

    /** Every value by position, duplicate names included. */
    List<@Nullable Object> values();

    /** The values by column name. */
    SequencedMap<String, @Nullable Object> toMap();
}
