package dev.cellj.values;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Converts a number to another type only if it stays the same number. */
final class Numbers {
    /** The most digits that are parsed, or made from an exponent: past it the work grows faster than the input. */
    static final int DIGIT_LIMIT = 1000;

    private static final Set<Class<?>> TYPES = Set.of(
            Byte.class,
            Short.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            BigInteger.class,
            BigDecimal.class);

    private Numbers() {}

    static boolean isNumeric(Class<?> type) {
        return TYPES.contains(type);
    }

    /** Null if the number does not fit. */
    static @Nullable Number convert(Number number, Class<?> type) {
        if (type == Double.class || type == Float.class) {
            return toFloating(number, type);
        }
        if (type == Long.class && number instanceof Integer) {
            return number.longValue();
        }
        if (!isFloating(number)) {
            return toExact(exact(number), type);
        }
        if (!Double.isFinite(number.doubleValue())) {
            return null;
        }
        return type == BigDecimal.class ? new BigDecimal(number.toString()) : toExact(exact(number), type);
    }

    /** Null if the text is no number or does not fit. As usual for text, it is rounded to a double or a float. */
    static @Nullable Number parse(String text, Class<?> type) {
        if (text.length() > DIGIT_LIMIT) {
            return null;
        }
        try {
            if (type != Double.class && type != Float.class) {
                return toExact(new BigDecimal(text), type);
            }
            Number rounded = type == Double.class ? (Number) Double.valueOf(text) : (Number) Float.valueOf(text);
            return Double.isFinite(rounded.doubleValue()) || isNonFinite(text) ? rounded : null;
        } catch (NumberFormatException _) {
            return null;
        }
    }

    /** Whether this is how JSON spells a number that it cannot hold. */
    static boolean isNonFinite(String text) {
        return text.equals("NaN") || text.equals("Infinity") || text.equals("-Infinity");
    }

    static String describe(Number number) {
        return isFloating(number) || exact(number).unscaledValue().bitLength() <= 2 * Long.SIZE
                ? "the number " + number
                : "a very long number";
    }

    private static @Nullable Number toFloating(Number number, Class<?> type) {
        Number rounded = type == Double.class ? (Number) number.doubleValue() : (Number) number.floatValue();
        if (isFloating(number)) {
            return Double.compare(rounded.doubleValue(), number.doubleValue()) == 0 ? rounded : null;
        }
        // 0.1 is no double, but it is what the nearest double prints as, so nothing is lost.
        BigDecimal wanted = exact(number);
        return Double.isFinite(rounded.doubleValue())
                        && (wanted.compareTo(exact(rounded)) == 0
                                || wanted.compareTo(new BigDecimal(rounded.toString())) == 0)
                ? rounded
                : null;
    }

    private static @Nullable Number toExact(BigDecimal number, Class<?> type) {
        if (type == BigDecimal.class) {
            return number;
        }
        if (Math.abs((long) number.scale()) > DIGIT_LIMIT) {
            return null;
        }
        try {
            if (type == BigInteger.class) {
                return number.toBigIntegerExact();
            } else if (type == Long.class) {
                return number.longValueExact();
            } else if (type == Integer.class) {
                return number.intValueExact();
            } else if (type == Short.class) {
                return number.shortValueExact();
            }
            return number.byteValueExact();
        } catch (ArithmeticException _) {
            return null;
        }
    }

    private static BigDecimal exact(Number number) {
        return switch (number) {
            case BigDecimal decimal -> decimal;
            case BigInteger integer -> new BigDecimal(integer);
            case Double _, Float _ -> new BigDecimal(number.doubleValue());
            default -> BigDecimal.valueOf(number.longValue());
        };
    }

    private static boolean isFloating(Number number) {
        return number instanceof Double || number instanceof Float;
    }
}
