package dev.cellj.sandbox.metering;

import java.lang.classfile.TypeKind;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Estimates of memory. A character counts as one byte, as most are stored. */
public final class Sizes {
    public static final int OBJECT_BYTES = 16;
    public static final int REFERENCE_BYTES = 8;
    /** An element of a collection, with its node or its box. */
    static final int ENTRY_BYTES = 32;

    private Sizes() {}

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
        if (value == null || value.getClass().getClassLoader() != null) {
            return 0;
        }
        return switch (value) {
            case String text -> text.length();
            case StringBuilder text -> text.length();
            case BigDecimal number -> NumberGuards.digits(number);
            case Collection<?> elements -> walkAll(value, elements);
            case Map<?, ?> map -> walkAll(value, map.keySet()) + walkAll(value, map.values());
            case Map.Entry<?, ?> entry -> walkAll(value, Arrays.asList(entry.getKey(), entry.getValue()));
            case Optional<?> optional -> walk(optional.orElse(null));
            default -> Long.BYTES;
        };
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
