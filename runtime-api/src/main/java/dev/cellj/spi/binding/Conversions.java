package dev.cellj.spi.binding;

import dev.cellj.api.Row;
import java.lang.reflect.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CellJ's own rules for values, for a plugin that stores or carries those of Workers. Thread-safe. */
public interface Conversions {
    /** The value in CellJ's CBOR. Throws as a stub does for one that cannot be sent. */
    byte[] encode(@Nullable Object value);

    /** Reads what {@link #encode} wrote into the type. */
    @Nullable
    Object decode(byte[] encoded, Type type);

    /**
     * What {@link dev.cellj.api.Sql#exec} binds for the argument: null, or a {@code Long}, {@code Double}, {@code String} or
     * {@code byte[]}.
     *
     * @param position from 1, for the error
     */
    @Nullable
    Object toSql(@Nullable Object argument, int position);

    /** Rows that read as those of a cursor do. */
    List<Row> rows(List<String> columnNames, List<List<@Nullable Object>> values);

    /** What a class gives to a type parameter, from 0, of an interface that it implements: a {@code Class}, unless that is generic. */
    Type typeArgument(Class<?> implementor, Class<?> generic, int index);
}
