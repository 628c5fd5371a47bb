package dev.cellj.sandbox.metering;

import java.lang.classfile.TypeKind;
import java.lang.reflect.Array;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Estimates of memory. A character counts as one byte, as most are stored. */
public final class Sizes {
    public static final int OBJECT_BYTES = 16;
    public static final int REFERENCE_BYTES = 8;
    /** An element of a collection, with its node or its box. */
    static final int ENTRY_BYTES = 32;

    /** A collection that loaded code wrote from scratch is metered by its own methods; one that it extends is not. */
    private static final ClassValue<Boolean> JDK_CONTAINER = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            if (type.getClassLoader() != null) {
                Class<?> parent = type.getSuperclass();
                return parent != null && get(parent);
            }
            return !Modifier.isAbstract(type.getModifiers())
                    && Stream.of(Collection.class, Map.class, Map.Entry.class, Optional.class, AtomicReference.class)
                            .anyMatch(container -> container.isAssignableFrom(type));
        }
    };

    private Sizes() {}

    /** Whether the JDK's own code descends into the value to print, hash or compare it. */
    static boolean hasParts(@Nullable Object value) {
        return value != null
                && !(value instanceof String || value instanceof Number)
                && JDK_CONTAINER.get(value.getClass());
    }

    /** The size of a value without what it refers to. */
    static long of(@Nullable Object value) {
        return switch (value) {
            case null -> 0;
            case String text -> OBJECT_BYTES + (long) text.length();
            case StringBuilder text -> OBJECT_BYTES + (long) text.length();
            case BigInteger number -> OBJECT_BYTES + number.bitLength() / Byte.SIZE;
            case BigDecimal number -> of(number.unscaledValue());
            default ->
                value.getClass().isArray()
                        ? OBJECT_BYTES + (long) Array.getLength(value) * elementBytes(value)
                        : OBJECT_BYTES;
        };
    }

    static int elementBytes(Object array) {
        return elementBytes(TypeKind.from(array.getClass().componentType()));
    }

    public static int elementBytes(TypeKind kind) {
        return switch (kind) {
            case BOOLEAN, BYTE -> 1;
            case CHAR, SHORT -> 2;
            case INT, FLOAT -> 4;
            default -> 8;
        };
    }

    /**
     * The size of a value's text. This visits, step by metered step, what the JDK's own {@code toString} or {@code
     * hashCode} would visit unmetered, so a structure that is too large for those ends the code here.
     */
    static long walk(@Nullable Object value) {
        if (value == null || (value.getClass().getClassLoader() != null && !hasParts(value))) {
            return 0;
        }
        return switch (value) {
            case String text -> text.length();
            case StringBuilder text -> text.length();
            case StringJoiner text -> Integer.toUnsignedLong(text.length());
            case BigDecimal number -> NumberGuards.digits(number);
            case Collection<?> elements -> walkAll(value, elements);
            case Map<?, ?> map -> walkAll(value, map.keySet()) + walkAll(value, map.values());
            case Map.Entry<?, ?> entry -> walkAll(value, Arrays.asList(entry.getKey(), entry.getValue()));
            case Optional<?> optional -> walk(optional.orElse(null));
            case AtomicReference<?> reference -> walk(reference.get());
            default -> Long.BYTES;
        };
    }

    /** Like {@link #walk}, for the methods that also descend into arrays. */
    @SuppressWarnings("ReferenceEquality") // The JDK prints an array that holds itself without descending.
    static long walkDeep(@Nullable Object value) {
        if (!(value instanceof Object[] elements)) {
            return value != null && value.getClass().isArray() ? of(value) : walk(value);
        }
        long bytes = 0;
        for (Object element : elements) {
            Tally.current().burn(1);
            bytes += element == value ? 0 : 2 + walkDeep(element);
        }
        return bytes;
    }

    @SuppressWarnings("ReferenceEquality") // The JDK prints a collection that holds itself without descending.
    static long walkAll(Object container, Iterable<?> elements) {
        Tally tally = Tally.current();
        long bytes = 0;
        for (Object element : elements) {
            tally.burn(1);
            bytes += element == container ? 0 : 2 + walk(element);
        }
        return bytes;
    }
}
