package dev.cellj.values;

import static dev.cellj.values.Samples.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.cellj.api.ErrorCode;
import dev.cellj.values.Samples.Blank;
import dev.cellj.values.Samples.Point;
import dev.cellj.values.Samples.Size;
import dev.cellj.values.Samples.Square;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** These bytes are in users' databases. A row may be added here, but none may ever stop being readable. */
class StoredFormatTest {
    private final Values values = new Values();

    static Stream<Arguments> pinned() {
        return Stream.of(
                arguments(true, "f5"),
                arguments(OptionalInt.empty(), "f6"),
                arguments(500, "19 01f4"),
                arguments(-1, "3a 00000000"),
                arguments((short) 7, "07"),
                arguments((byte) 7, "07"),
                arguments(1L, "1b 0000000000000001"),
                arguments(Long.MIN_VALUE, "3b 7fffffffffffffff"),
                arguments(1.5f, "fa 3fc00000"),
                arguments(-0.0, "fb 8000000000000000"),
                arguments(Double.POSITIVE_INFINITY, "fb 7ff0000000000000"),
                arguments(new BigInteger("18446744073709551616"), "c2 49 010000000000000000"),
                arguments(new BigInteger("-18446744073709551617"), "c3 49 010000000000000000"),
                arguments(new BigDecimal("273.15"), "c4 82 21 196ab3"),
                arguments('a', "61 61"),
                arguments("ü😀", "66 c3bc f09f9880"),
                arguments(new byte[] {1, 2}, "42 0102"),
                arguments(new int[] {1, 2}, "9f 01 02 ff"),
                arguments(Size.LARGE, "65 4c41524745"),
                arguments(new Point(1, 2), "bf 6178 01 6179 02 ff"),
                arguments(new Square(3), "bf 654074797065 66537175617265 6473696465 03 ff"),
                arguments(Blank.NOTHING, "bf 654074797065 65426c616e6b 646e616d65 674e4f5448494e47 ff"),
                arguments(List.of(1), "9f 01 ff"),
                arguments(Set.of(1), "d90102 9f 01 ff"),
                arguments(Map.of("a", 1), "bf 6161 01 ff"),
                arguments(Map.of(1, 2), "d90117 9f 01 02 ff"),
                arguments(new UUID(1, 2), "d825 50 0000000000000001 0000000000000002"),
                arguments(URI.create("a:b"), "d820 63 613a62"),
                arguments(Instant.ofEpochSecond(2, 3), "d903e9 a2 01 1b0000000000000002 28 03"),
                arguments(LocalDate.of(2027, 1, 2), "d81b 82 6a4c4f43414c5f44415445 6a323032372d30312d3032"));
    }

    @ParameterizedTest
    @MethodSource("pinned")
    void aValueIsWrittenAsAndReadFromItsPinnedBytes(Object value, String hex) {
        Class<?> type = value instanceof Iterable || value instanceof Map ? Object.class : value.getClass();
        assertThat(HexFormat.of().formatHex(values.encode(value))).isEqualTo(hex.replace(" ", ""));
        assertThat(values.decode(bytes(hex), value instanceof Enum<?> e ? e.getDeclaringClass() : type))
                .isEqualTo(value);
    }

    @Test
    void theLabelsOfTimesArePinned() {
        assertThat(Stream.of(TextForm.values()).map(TextForm::name))
                .contains(("DURATION PERIOD LOCAL_DATE LOCAL_TIME LOCAL_DATE_TIME OFFSET_TIME OFFSET_DATE_TIME"
                                + " ZONED_DATE_TIME YEAR YEAR_MONTH MONTH_DAY ZONE_OFFSET ZONE_ID")
                        .split(" "));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "9f01", "0101", "bf6161", "d82541 00", "d90117 9f01ff", "d81b 82 6158 6158", "5a7fffffff"})
    void bytesThatAreNoValueAreCorrupt(String hex) {
        assertFails(() -> values.decode(bytes(hex), Object.class), ErrorCode.CORRUPT_DATA, "no stored value");
    }

    private static byte[] bytes(String hex) {
        return HexFormat.of().parseHex(hex.replace(" ", ""));
    }
}
