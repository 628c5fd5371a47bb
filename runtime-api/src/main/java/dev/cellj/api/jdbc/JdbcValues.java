package dev.cellj.api.jdbc;

import dev.cellj.api.Row;
import java.sql.Date;
import java.sql.SQLDataException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import org.jspecify.annotations.Nullable;

/** Adds JDBC's dates and times to the types of {@link dev.cellj.api.Sql}, so that each reads what the other wrote. */
final class JdbcValues {
    private JdbcValues() {}

    static @Nullable Object toArgument(@Nullable Object value) {
        return switch (value) {
            case null -> null;
            case Timestamp timestamp -> timestamp.toInstant();
            case Date date -> date.toLocalDate();
            case Time _, LocalTime _, LocalDateTime _, OffsetDateTime _ -> value.toString();
            case byte[] bytes -> bytes.clone();
            default -> value;
        };
    }

    /** The value of a column that is not NULL. */
    static <T> T read(Row row, int index, Class<T> type) throws SQLDataException {
        try {
            Object special = readSpecial(row, index, type);
            return special == null ? row.get(index, type) : type.cast(special);
        } catch (DateTimeException e) {
            throw new SQLDataException(
                    "Column %d holds %.60s, which is no %s.".formatted(index + 1, row.get(index), type.getSimpleName()),
                    "22007",
                    e);
        }
    }

    /** Null for a type that the row reads itself. */
    private static @Nullable Object readSpecial(Row row, int index, Class<?> type) {
        if (type == Timestamp.class) {
            return Timestamp.from(moment(row, index).toInstant());
        } else if (type == OffsetDateTime.class) {
            return moment(row, index);
        } else if (type == LocalDateTime.class) {
            return moment(row, index).toLocalDateTime();
        } else if (type == Date.class) {
            return Date.valueOf(row.get(index, LocalDate.class));
        } else if (type == Time.class) {
            return Time.valueOf(LocalTime.parse(row.getString(index)));
        } else if (type == LocalTime.class) {
            return LocalTime.parse(row.getString(index));
        } else if (type == Float.class) {
            return (float) row.getDouble(index);
        }
        return null;
    }

    /** Text with no offset is in UTC, as {@code CURRENT_TIMESTAMP} is. */
    private static OffsetDateTime moment(Row row, int index) {
        if (!(row.get(index) instanceof String text)) {
            return row.get(index, Instant.class).atOffset(ZoneOffset.UTC);
        }
        TemporalAccessor parsed = DateTimeFormatter.ISO_DATE_TIME.parseBest(
                text.replace(' ', 'T'), OffsetDateTime::from, LocalDateTime::from);
        return parsed instanceof LocalDateTime local ? local.atOffset(ZoneOffset.UTC) : OffsetDateTime.from(parsed);
    }
}
