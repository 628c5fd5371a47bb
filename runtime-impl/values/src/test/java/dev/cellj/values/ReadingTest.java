package dev.cellj.values;

import static dev.cellj.api.ErrorCode.VALUE_MISMATCH;
import static dev.cellj.values.Samples.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.cellj.api.TypeOf;
import dev.cellj.values.Samples.Blank;
import dev.cellj.values.Samples.Box;
import dev.cellj.values.Samples.Circle;
import dev.cellj.values.Samples.Figure;
import dev.cellj.values.Samples.Order;
import dev.cellj.values.Samples.Point;
import dev.cellj.values.Samples.Polygon;
import dev.cellj.values.Samples.Size;
import dev.cellj.values.Samples.Square;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedSet;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ReadingTest {
    private final Values values = new Values();

    static Stream<Arguments> lossless() {
        return Stream.of(
                arguments(5, long.class, 5L),
                arguments(5L, byte.class, (byte) 5),
                arguments(2.0, int.class, 2),
                arguments(1L << 60, double.class, 0x1p60),
                arguments(0.1, BigDecimal.class, new BigDecimal("0.1")),
                arguments(new BigDecimal("0.1"), double.class, 0.1),
                arguments(5, BigInteger.class, BigInteger.valueOf(5)),
                arguments(5L, Number.class, 5L),
                arguments("SMALL", Size.class, Size.SMALL),
                arguments("NOTHING", Figure.class, Blank.NOTHING),
                arguments("x", char.class, 'x'),
                arguments(null, Optional.class, Optional.empty()),
                arguments(5, OptionalLong.class, OptionalLong.of(5)),
                arguments(5, void.class, null),
                arguments(List.of(1, 2), long[].class, new long[] {1, 2}),
                arguments(Map.of("x", 1, "y", 2), Point.class, new Point(1, 2)));
    }

    @ParameterizedTest
    @MethodSource("lossless")
    void aValueIsReadAsAnotherTypeIfNothingIsLost(Object value, Type type, Object expected) {
        assertThat(copy(value, type)).isEqualTo(expected);
        assertThat(values.pack(value).open(type)).isEqualTo(expected);
    }

    static Stream<Arguments> lossy() {
        return Stream.of(
                arguments(1L << 31, int.class, "the number 2147483648, but int"),
                arguments(1.5, int.class, "the number 1.5, but int"),
                arguments(Double.NaN, long.class, "NaN"),
                arguments((1L << 53) + 1, double.class, "9007199254740993"),
                arguments(0.1, float.class, "0.1, but float"),
                arguments(new BigDecimal("1e999999999"), BigInteger.class, "BigInteger"),
                arguments(5, String.class, "the number 5, but String"),
                arguments("5", int.class, "the string \"5\", but int"),
                arguments(1, boolean.class, "boolean"),
                arguments(null, long.class, "null, but long"),
                arguments("xy", char.class, "char"),
                arguments("AQI=", byte[].class, "byte[]"),
                arguments("1-1-1-1-1", UUID.class, "UUID"),
                arguments(Instant.EPOCH, String.class, "Instant"),
                arguments("HUGE", Size.class, "[LARGE, SMALL]"),
                arguments(new Circle(1), Square.class, "is a Circle, but Square"),
                arguments(new Circle(1), Polygon.class, "[Group, Square]"),
                arguments(new Point(1, 2), Figure.class, "no \"@type\""),
                arguments(Map.of("@type", "java.lang.Thread"), Figure.class, "is one of"),
                arguments(Map.of(), JsonTest.Account.class, "Account"),
                arguments(Map.of(1, "a", 1L, "b"), new TypeOf<Map<Long, String>>() {}.type(), "same Long key"),
                arguments(new Object[] {null}, ArrayDeque.class, "cannot be put"),
                arguments(Map.of("stops", List.of(Map.of("x", "far"))), Order.class, "$.stops[0].x is the string"));
    }

    @ParameterizedTest
    @MethodSource("lossy")
    void aValueThatDoesNotFitIsAMismatch(Object value, Type type, String phrase) {
        assertFails(() -> copy(value, type), VALUE_MISMATCH, phrase);
        assertFails(() -> values.pack(value).open(type), VALUE_MISMATCH, phrase);
    }

    @Test
    void notANumberComesBack() {
        assertThat((double) copy(Double.NaN, double.class)).isNaN();
        assertThat((float) copy(Double.NaN, float.class)).isNaN();
    }

    @Test
    void aRecordMayGainAndLoseComponents() {
        record Later(int y, long z, boolean on, String s, Optional<Point> p, Set<String> set, Map<Long, Long> map) {}
        assertThat(copy(new Point(1, 2), Later.class))
                .isEqualTo(new Later(2, 0, false, null, Optional.empty(), Set.of(), Map.of()));
    }

    @Test
    void aConstructorsRefusalIsAMismatchWithItsReason() {
        record Positive(int x) {
            @SuppressWarnings("UnusedMethod") // Reading calls it.
            Positive {
                if (x < 1) {
                    throw new IllegalArgumentException("x must be positive");
                }
            }
        }
        assertFails(() -> copy(new Point(0, 0), Positive.class), VALUE_MISMATCH, "Positive", "x must be positive");
    }

    sealed interface Result<T, E> {
        sealed interface Good<U> extends Result<List<U>, String> {}

        record Ok<V>(V first) implements Good<V> {}

        record Failed<E, T>(E error) implements Result<T, E> {}
    }

    @Test
    void typeArgumentsReachRecordsAndSealedMembers() {
        var boxes = new Box<>(List.of(new Box<>(new Point(1, 2))));
        assertThat(copy(boxes, new TypeOf<Box<List<? extends Box<Point>>>>() {}.type()))
                .isEqualTo(boxes);
        var ok = new Result.Ok<>(new Point(1, 2));
        assertThat(copy(ok, new TypeOf<Result<List<Point>, String>>() {}.type()))
                .isEqualTo(ok);
        var failed = new Result.Failed<>(Size.SMALL);
        assertThat(copy(failed, new TypeOf<Result<Point, Size>>() {}.type())).isEqualTo(failed);
        assertThat(copy(List.of(new Box<>(1)), new TypeOf<Box<Long>[]>() {}.type()))
                .isEqualTo(new Box<?>[] {new Box<>(1L)});
    }

    @Test
    void mapsTakeRecordsAndEnumsAsKeys() {
        var map = Map.of(new Point(1, 2), Map.of(Size.LARGE, EnumSet.of(Size.SMALL)));
        assertThat(copy(map, new TypeOf<Map<Point, EnumMap<Size, EnumSet<Size>>>>() {}.type()))
                .isEqualTo(map);
    }

    @Test
    void aSetKeepsItsOrderUnlessASortedOneIsWanted() {
        Set<String> set = new LinkedHashSet<>(List.of("c", "a", "b"));
        assertThat(copy(set, Set.class)).hasToString("[c, a, b]");
        assertThat(copy(set, SortedSet.class)).hasToString("[a, b, c]");
    }

    @Test
    void aSealedMemberSurvivesAHopThatDoesNotKnowItsType() {
        assertThat(copy(copy(new Circle(2), Object.class), Figure.class)).isEqualTo(new Circle(2));
    }

    private Object copy(Object value, Type type) {
        return values.decode(values.encode(value), type);
    }
}
