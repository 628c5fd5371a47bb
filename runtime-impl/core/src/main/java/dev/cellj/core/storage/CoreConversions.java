package dev.cellj.core.storage;

import dev.cellj.api.Row;
import dev.cellj.spi.binding.Conversions;
import dev.cellj.values.Generics;
import dev.cellj.values.Values;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lends plugins the conversions of stubs and of SQL. */
public record CoreConversions(Values values) implements Conversions {
    @Override
    public byte[] encode(@Nullable Object value) {
        return values.encode(value);
    }

    @Override
    public @Nullable Object decode(byte[] encoded, Type type) {
        return values.decode(encoded, type);
    }

    @Override
    public @Nullable Object toSql(@Nullable Object argument, int position) {
        return SqlValues.toSql(argument, position);
    }

    @Override
    public List<Row> rows(List<String> columnNames, List<List<@Nullable Object>> rows) {
        Columns columns = new Columns(columnNames);
        return rows.stream().<Row>map(row -> new SqlRow(columns, row.toArray())).toList();
    }

    @Override
    public Type typeArgument(Class<?> implementor, Class<?> generic, int index) {
        Type argument = Generics.resolve(implementor, generic.getTypeParameters()[index]);
        Class<?> raw = Generics.erase(argument);
        boolean isPlain = Stream.<Class<?>>iterate(raw, Objects::nonNull, Class::getComponentType)
                .allMatch(type -> type.getTypeParameters().length == 0);
        return isPlain ? raw : argument;
    }
}
