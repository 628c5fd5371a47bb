package dev.cellj.cli.cell;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a time that has passed. One with no offset is refused, since a guess at its zone could be hours out. */
final class PastTime {
    private static final Pattern AGE = Pattern.compile("([0-9]{1,9})([smhd])");
    private static final Map<String, ChronoUnit> UNITS =
            Map.of("s", ChronoUnit.SECONDS, "m", ChronoUnit.MINUTES, "h", ChronoUnit.HOURS, "d", ChronoUnit.DAYS);

    private PastTime() {}

    static Instant parse(String text, Instant now) {
        Matcher age = AGE.matcher(text);
        Instant time = age.matches()
                ? now.minus(Long.parseLong(age.group(1)), Objects.requireNonNull(UNITS.get(age.group(2))))
                : absolute(text);
        if (time.isAfter(now) || time.isBefore(Instant.EPOCH)) {
            throw new CellJException(
                    ErrorCode.BAD_SETTING, "--at is %s, but must be from 1970 to now, %s.".formatted(time, now));
        }
        return time;
    }

    private static Instant absolute(String text) {
        try {
            return OffsetDateTime.parse(text).toInstant();
        } catch (DateTimeParseException e) {
            throw new CellJException(
                    ErrorCode.BAD_SETTING,
                    "--at is '" + text + "', but must be a time with an offset, such as 2027-01-02T15:04:05Z or"
                            + " 2027-01-02T16:04+01:00, or an age such as 90s, 15m, 2h or 7d.",
                    e);
        }
    }
}
