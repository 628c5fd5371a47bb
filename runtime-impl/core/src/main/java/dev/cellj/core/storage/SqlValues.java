package dev.cellj.core.storage;

import dev.cellj.api.ErrorCode;
import dev.cellj.api.SqlException;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Converts between Java's types and SQLite's five. A conversion is exact or it fails. */
final class SqlValues {
    private SqlValues() {}

    /** The argument as null, {@code Long}, {@code Double}, {@code String} or {@code byte[]}. */
    static @Nullable Object toSql(@Nullable Object argument, int position) {
        return switch (argument) {
            case null -> null;
            case Long _, Double _, String _, byte[] _ -> argument;
            case Integer _, Short _, Byte _ -> ((Number) argument).longValue();
            case Float number -> number.doubleValue();
            case BigInteger number when number.bitLength() < Long.SIZE -> number.longValue();
            case Boolean truth -> truth ? 1L : 0L;
            case Instant instant -> instant.toEpochMilli();
            case Enum<?> constant -> constant.name();
            case BigDecimal _, UUID _, LocalDate _, Character _ -> argument.toString();
            case Optional<?> optional -> toSql(optional.orElse(null), position);
            default ->
                throw new SqlException(
                        ErrorCode.UNSTORABLE_VALUE,
                        "SQL argument %d is a %s. Bind null, a 64-bit number, a string or a byte[]."
                                .formatted(position, argument.getClass().getTypeName()));
        };
    }

    /** The column's value as the type, boxed if that is primitive. */
    static Object fromSql(@Nullable Object value, Class<?> type, String column) {
        if (value == null) {
            throw new SqlException(
                    ErrorCode.VALUE_MISMATCH,
                    "Column " + column + " is NULL, which is no " + type.getSimpleName() + ". Check isNull first.");
        }
        Class<?> wanted =
                type.isPrimitive() ? MethodType.methodType(type).wrap().returnType() : type;
        if (wanted.isInstance(value)) {
            return value;
        }
        Object converted;
        try {
            converted = switch (value) {
                case Long integer -> fromInteger(integer, wanted);
                case Double real -> fromReal(real, wanted);
                case String text -> fromText(text, wanted);
                default -> null;
            };
        } catch (ArithmeticException | IllegalArgumentException | DateTimeException e) {
            converted = null;
        }
        if (converted == null) {
            throw new SqlException(
                    ErrorCode.VALUE_MISMATCH,
                    "Column %s holds %.60s, which cannot be read as %s."
                            .formatted(column, value instanceof byte[] ? "a blob" : value, type.getSimpleName()));
        }
        return converted;
    }

    private static @Nullable Object fromInteger(long integer, Class<?> type) {
        if (type == Integer.class) {
            return Math.toIntExact(integer);
        } else if (type == Boolean.class) {
            return (integer == 0 || integer == 1) ? Boolean.valueOf(integer == 1) : null;
        } else if (type == Instant.class) {
            return Instant.ofEpochMilli(integer);
        } else if (type == String.class) {
            return Long.toString(integer);
        }
        return type == BigDecimal.class ? BigDecimal.valueOf(integer) : fromNumber(BigDecimal.valueOf(integer), type);
    }

    private static @Nullable Object fromReal(double real, Class<?> type) {
        if (type == BigDecimal.class) {
            return BigDecimal.valueOf(real);
        } else if (type == Float.class) {
            return (float) real == real ? Float.valueOf((float) real) : null;
        }
        return type == String.class ? Double.toString(real) : fromNumber(new BigDecimal(real), type);
    }

    private static @Nullable Object fromNumber(BigDecimal number, Class<?> type) {
        if (type == Long.class) {
            return number.longValueExact();
        } else if (type == Integer.class) {
            return number.intValueExact();
        } else if (type == Short.class) {
            return number.shortValueExact();
        } else if (type == Byte.class) {
            return number.byteValueExact();
        } else if (type == BigInteger.class) {
            return number.toBigIntegerExact();
        } else if (type == Double.class || type == Float.class) {
            double real = number.doubleValue();
            if (new BigDecimal(real).compareTo(number) == 0) {
                return type == Double.class ? Double.valueOf(real) : fromReal(real, type);
            }
        }
        return null;
    }

    private static @Nullable Object fromText(String text, Class<?> type) {
        if (type == UUID.class) {
            return UUID.fromString(text);
        } else if (type == BigDecimal.class) {
            return new BigDecimal(text);
        } else if (type == LocalDate.class) {
            return LocalDate.parse(text);
        } else if (type == Instant.class) {
            return Instant.parse(text);
        } else if (type == Character.class) {
            return text.length() == 1 ? Character.valueOf(text.charAt(0)) : null;
        } else if (type.isEnum()) {
            return Arrays.stream(type.getEnumConstants())
                    .filter(constant -> ((Enum<?>) constant).name().equals(text))
                    .findAny()
                    .orElse(null);
        }
        return null;
    }
}
