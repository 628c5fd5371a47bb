package dev.cellj.core.storage;

import dev.cellj.api.ErrorCode;
import dev.cellj.api.SqlException;
import dev.cellj.spi.Unchecked;
import dev.cellj.values.Generics;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads rows of given columns as a record, or a row of one column as that column's value. */
final class RowReader {
    private static final ClassValue<Shape> SHAPES = new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> record) {
            RecordComponent[] components = record.getRecordComponents();
            Constructor<?> canonical = Unchecked.call(() -> record.getDeclaredConstructor(
                    Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new)));
            canonical.setAccessible(true);
            return new Shape(canonical, List.of(components));
        }
    };

    private final Type type;
    private final @Nullable Constructor<?> constructor;
    private final List<Field> fields;

    RowReader(Type type, Columns columns) {
        this.type = type;
        Class<?> raw = Generics.erase(type);
        if (raw.isRecord()) {
            Shape shape = SHAPES.get(raw);
            constructor = shape.canonical();
            fields = shape.components().stream()
                    .map(component -> Field.of(
                            columns,
                            columnFor(component.getName(), columns),
                            Generics.resolve(type, component.getGenericType())))
                    .toList();
        } else if (columns.names().size() == 1) {
            constructor = null;
            fields = List.of(Field.of(columns, 0, type));
        } else {
            throw new SqlException(
                    ErrorCode.VALUE_MISMATCH,
                    "A row of the columns %s can be read as a record, which %s is not."
                            .formatted(columns.names(), type.getTypeName()));
        }
    }

    Type type() {
        return type;
    }

    Object read(@Nullable Object[] row) {
        if (constructor == null) {
            return Objects.requireNonNull(fields.getFirst().read(row, false));
        }
        @Nullable Object[] arguments = new Object[fields.size()];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = fields.get(i).read(row, true);
        }
        try {
            return constructor.newInstance(arguments);
        } catch (InvocationTargetException e) {
            throw Unchecked.rethrow(Objects.requireNonNull(e.getCause()));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("The canonical constructor was made accessible", e);
        }
    }

    private static int columnFor(String component, Columns columns) {
        List<String> names = columns.names();
        int index = names.lastIndexOf(component);
        for (int i = names.size() - 1; index < 0 && i >= 0; i--) {
            if (names.get(i).replace("_", "").equalsIgnoreCase(component.replace("_", ""))) {
                index = i;
            }
        }
        if (index < 0) {
            throw columns.missing(component);
        }
        return index;
    }

    private record Shape(Constructor<?> canonical, List<RecordComponent> components) {}

    private record Field(int index, String column, Class<?> type, boolean optional) {
        static Field of(Columns columns, int index, Type type) {
            boolean optional = Generics.erase(type) == Optional.class;
            Type content = optional ? Generics.resolve(type, Optional.class.getTypeParameters()[0]) : type;
            return new Field(index, columns.names().get(index), Generics.erase(content), optional);
        }

        @Nullable
        Object read(@Nullable Object[] row, boolean allowsNull) {
            Object value = row[index];
            if (optional) {
                return Optional.ofNullable(value).map(present -> SqlValues.fromSql(present, type, column));
            }
            return value == null && allowsNull && !type.isPrimitive() ? null : SqlValues.fromSql(value, type, column);
        }
    }
}
