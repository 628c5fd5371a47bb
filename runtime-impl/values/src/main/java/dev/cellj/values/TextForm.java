package dev.cellj.values;

import java.time.DateTimeException;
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
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The JDK values that have a standard text. The constants' names are part of the stored format. */
enum TextForm {
    INSTANT(Instant.class),
    DURATION(Duration.class),
    PERIOD(Period.class),
    LOCAL_DATE(LocalDate.class),
    LOCAL_TIME(LocalTime.class),
    LOCAL_DATE_TIME(LocalDateTime.class),
    OFFSET_TIME(OffsetTime.class),
    OFFSET_DATE_TIME(OffsetDateTime.class),
    ZONED_DATE_TIME(ZonedDateTime.class),
    YEAR(Year.class),
    YEAR_MONTH(YearMonth.class),
    MONTH_DAY(MonthDay.class),
    ZONE_OFFSET(ZoneOffset.class),
    ZONE_ID(ZoneId.class),
    UUID(java.util.UUID.class),
    URI(java.net.URI.class);

    private static final Map<Class<?>, TextForm> BY_TYPE =
            Arrays.stream(values()).collect(Collectors.toUnmodifiableMap(form -> form.type, Function.identity()));

    private final Class<?> type;

    TextForm(Class<?> type) {
        this.type = type;
    }

    static @Nullable TextForm of(Class<?> type) {
        TextForm form = BY_TYPE.get(type);
        return form == null && ZoneId.class.isAssignableFrom(type) ? ZONE_ID : form;
    }

    /** Unlike {@code toString}, always gives the seconds that RFC 3339 demands, and a year that parses again. */
    String format(Object value) {
        return switch (value) {
            case LocalTime time -> DateTimeFormatter.ISO_LOCAL_TIME.format(time);
            case LocalDateTime time -> DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
            case OffsetTime time -> DateTimeFormatter.ISO_OFFSET_TIME.format(time);
            case OffsetDateTime time -> DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time);
            case ZonedDateTime time -> DateTimeFormatter.ISO_ZONED_DATE_TIME.format(time);
            case YearMonth month when month.getYear() > 9999 -> "+" + month;
            default -> value.toString();
        };
    }

    /** Null if the text is not of this form. */
    @Nullable
    Object parse(String text) {
        try {
            return switch (this) {
                case INSTANT -> Instant.parse(text);
                case DURATION -> Duration.parse(text);
                case PERIOD -> Period.parse(text);
                case LOCAL_DATE -> LocalDate.parse(text);
                case LOCAL_TIME -> LocalTime.parse(text);
                case LOCAL_DATE_TIME -> LocalDateTime.parse(text);
                case OFFSET_TIME -> OffsetTime.parse(text);
                case OFFSET_DATE_TIME -> OffsetDateTime.parse(text);
                case ZONED_DATE_TIME -> ZonedDateTime.parse(text);
                case YEAR -> Year.of(Integer.parseInt(text));
                case YEAR_MONTH -> YearMonth.parse(text);
                case MONTH_DAY -> MonthDay.parse(text);
                case ZONE_OFFSET -> ZoneOffset.of(text);
                case ZONE_ID -> ZoneId.of(text);
                case UUID -> parseUuid(text);
                case URI -> java.net.URI.create(text);
            };
        } catch (DateTimeException | IllegalArgumentException | ArithmeticException _) {
            return null;
        }
    }

    /** The JDK also takes groups that are too short, and drops digits from those that are too long. */
    private static java.util.@Nullable UUID parseUuid(String text) {
        java.util.UUID uuid = java.util.UUID.fromString(text);
        return uuid.toString().equalsIgnoreCase(text) ? uuid : null;
    }
}
