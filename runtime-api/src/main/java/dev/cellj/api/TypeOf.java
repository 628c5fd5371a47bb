package dev.cellj.api;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;

/**
 * Names a generic type wherever a {@code Class} is taken: {@code new TypeOf<List<Order>>() {}}.
 *
 * @param <T> the type
 */
public abstract class TypeOf<T> {
    private final Type type;

    /** Captures the type argument of the anonymous subclass. */
    protected TypeOf() {
        if (!(getClass().getGenericSuperclass() instanceof ParameterizedType captured)) {
            throw new IllegalArgumentException("TypeOf needs its type argument, as in new TypeOf<List<String>>() {}");
        }
        type = captured.getActualTypeArguments()[0];
    }

    private TypeOf(Type type) {
        this.type = type;
    }

    /** A type that is not generic. */
    public static <T> TypeOf<T> of(Class<T> type) {
        return new TypeOf<>(type) {};
    }

    /** A type found by reflection. */
    public static TypeOf<?> of(Type type) {
        return new TypeOf<Object>(type) {};
    }

    public final Type type() {
        return type;
    }

    @Override
    public final String toString() {
        return type.getTypeName();
    }
}
