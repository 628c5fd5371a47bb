package dev.cellj.values;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.TypeOf;
import dev.cellj.values.Samples.Blank;
import dev.cellj.values.Samples.Circle;
import dev.cellj.values.Samples.Figure;
import dev.cellj.values.Samples.Group;
import dev.cellj.values.Samples.Square;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;

class RoundTripTest {
    private final Values values = new Values();

    @Property(seed = "1", tries = 2000)
    void aScalarComesBackFromEveryForm(@ForAll("scalars") Object scalar) {
        assertRoundTrips(scalar, scalar.getClass());
    }

    @Property(seed = "2", tries = 500)
    void jdkValuesKeepTheirTypesWhenReadAsObject(@ForAll("trees") Object tree) {
        assertThat(values.decode(values.encode(tree), Object.class)).isEqualTo(tree);
    }

    @Property(seed = "3", tries = 300)
    void sealedMembersComeBackFromEveryForm(@ForAll("figures") Figure figure) {
        assertRoundTrips(figure, Figure.class);
        assertRoundTrips(figure, figure.getClass());
        assertRoundTrips(Map.of(7L, List.of(figure)), new TypeOf<Map<Long, List<Figure>>>() {}.type());
    }

    @Property(seed = "4", tries = 100)
    void longTextComesBackAsValueAndAsKey(@ForAll("texts") String text) {
        String longText = text.repeat(500);
        assertRoundTrips(Map.of(longText, longText), Object.class);
        assertRoundTrips(longText, String.class);
    }

    @Property(seed = "5", tries = 3000)
    void damagedBytesGiveAValueOrAPlainError(@ForAll("trees") Object tree, @ForAll int place, @ForAll byte damage) {
        byte[] cbor = values.encode(tree);
        cbor[Math.floorMod(place, cbor.length)] = damage;
        try {
            values.decode(cbor, Object.class);
        } catch (CellJException e) {
            assertThat(e.code()).isIn(ErrorCode.CORRUPT_DATA, ErrorCode.VALUE_MISMATCH);
        }
    }

    @Property(seed = "6", tries = 2000)
    void damagedJsonGivesAValueOrABadRequest(@ForAll("figures") Figure figure, @ForAll int place, @ForAll byte damage) {
        byte[] json = values.json().write(figure);
        json[Math.floorMod(place, json.length)] = damage;
        try {
            values.json().read(json, Figure.class);
        } catch (CellJException e) {
            assertThat(e.code()).isEqualTo(ErrorCode.BAD_REQUEST);
            assertThat(e.getMessage()).containsPattern("line \\d+, column \\d+");
        }
    }

    private void assertRoundTrips(Object value, Type type) {
        byte[] cbor = values.encode(value);
        assertThat(values.decode(cbor, type)).isEqualTo(value);
        Parcel parcel = values.pack(value);
        assertThat(parcel.open(type)).isEqualTo(value);
        assertThat(parcel.sizeBytes()).isEqualTo(cbor.length);
        byte[] json = values.json().write(value);
        assertThat(values.json().read(json, type)).as(new String(json, UTF_8)).isEqualTo(value);
    }

    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.frequencyOf(
                        Tuple.of(3, Arbitraries.integers().between(0, 0x7F)),
                        Tuple.of(1, Arbitraries.integers().between(0x80, 0xD7FF)),
                        Tuple.of(1, Arbitraries.integers().between(0xE000, 0x10FFFF)))
                .list()
                .ofMaxSize(20)
                .map(points ->
                        String.join("", points.stream().map(Character::toString).toList()));
    }

    @Provide
    Arbitrary<Object> scalars() {
        Arbitrary<BigInteger> integers =
                Arbitraries.bigIntegers().between(BigInteger.TWO.pow(130).negate(), BigInteger.TWO.pow(130));
        return Arbitraries.oneOf(
                texts(),
                Arbitraries.of(true, false),
                Arbitraries.integers(),
                Arbitraries.longs(),
                Arbitraries.longs().map(Double::longBitsToDouble).filter(Double::isFinite),
                Arbitraries.integers().map(Float::intBitsToFloat).filter(Float::isFinite),
                integers,
                Combinators.combine(integers, Arbitraries.integers().between(-2000, 2000))
                        .as(BigDecimal::new),
                Combinators.combine(Arbitraries.longs(), Arbitraries.longs()).as(UUID::new),
                Combinators.combine(
                                Arbitraries.longs().between(Instant.MIN.getEpochSecond(), Instant.MAX.getEpochSecond()),
                                Arbitraries.longs().between(0, 999_999_999))
                        .as(Instant::ofEpochSecond),
                Arbitraries.longs().map(Duration::ofNanos),
                Arbitraries.of(
                        URI.create("https://example.com/a%2Fb?q=1"),
                        LocalDate.MIN,
                        LocalTime.NOON,
                        LocalDateTime.MAX,
                        OffsetTime.MAX,
                        OffsetDateTime.MIN,
                        ZonedDateTime.parse("2026-10-25T02:30+01:00[Europe/Paris]"),
                        Period.of(1, -2, 3),
                        Year.of(5),
                        Year.of(Year.MAX_VALUE),
                        YearMonth.of(12_000, 1),
                        YearMonth.of(-5, 1),
                        MonthDay.of(2, 29),
                        ZoneOffset.UTC,
                        ZoneId.of("Asia/Tokyo"),
                        -0.0,
                        -0.0f,
                        Double.POSITIVE_INFINITY,
                        Float.NEGATIVE_INFINITY));
    }

    @Provide
    Arbitrary<Object> trees() {
        return Arbitraries.recursive(
                this::scalars,
                inner -> Arbitraries.oneOf(
                        inner,
                        inner.list().ofMaxSize(4),
                        inner.set().ofMaxSize(4),
                        Arbitraries.maps(texts(), inner).ofMaxSize(4),
                        Arbitraries.maps(inner, inner).ofMaxSize(3)),
                2);
    }

    @Provide
    Arbitrary<Figure> figures() {
        return Arbitraries.recursive(
                () -> Arbitraries.<Figure>oneOf(
                        Arbitraries.longs().map(Double::longBitsToDouble).map(Circle::new),
                        Arbitraries.integers().map(Square::new),
                        Arbitraries.just(Blank.NOTHING)),
                inner -> Arbitraries.oneOf(
                        inner,
                        Combinators.combine(texts(), inner.list().ofMaxSize(3)).as(Group::new)),
                3);
    }
}
