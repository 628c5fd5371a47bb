package dev.cellj.cron;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.BitSet;
import java.util.Locale;
import java.util.function.Predicate;

/** A cron expression in Cloudflare's syntax. It has occurrences, so the search for one always ends. Immutable. */
final class Expression {
    static final int MAX_LENGTH = 256;

    private static final int MINUTES_OF_HOUR = 60;
    private static final int MINUTES_OF_DAY = 24 * MINUTES_OF_HOUR;

    /** These years have all fourteen calendars that a year can have. */
    private static final LocalDate CYCLE_START = LocalDate.of(2001, 1, 1);

    private static final LocalDate CYCLE_END = CYCLE_START.plusYears(28);

    private final String text;
    private final BitSet minutesOfDay = new BitSet();
    private final Predicate<LocalDate> dates;

    private Expression(String text, String[] fields) {
        this.text = text;
        BitSet minutes = Field.MINUTE.values(fields[0]);
        Field.HOUR.values(fields[1]).stream()
                .flatMap(hour -> minutes.stream().map(minute -> hour * MINUTES_OF_HOUR + minute))
                .forEach(minutesOfDay::set);
        Predicate<LocalDate> days = Days.parse(fields[2], fields[4]);
        BitSet months = Field.MONTH.values(fields[3]);
        dates = date -> months.get(date.getMonthValue()) && days.test(date);
    }

    /** Throws {@link IllegalArgumentException}, with a sentence that names the field and the cause. */
    static Expression parse(String text) {
        if (text.length() > MAX_LENGTH) {
            throw new IllegalArgumentException("It is longer than " + MAX_LENGTH + " characters.");
        }
        text.codePoints()
                .filter(c -> c != '\t' && (c < ' ' || c > '~'))
                .findFirst()
                .ifPresent(c -> {
                    throw new IllegalArgumentException(
                            "It has the character U+%04X, which is not plain ASCII.".formatted(c));
                });
        String[] fields = text.isBlank()
                ? new String[0]
                : text.strip().toUpperCase(Locale.ROOT).split("[ \t]+", -1);
        if (fields.length != Field.values().length) {
            throw new IllegalArgumentException(
                    "It needs 5 fields (minute, hour, day of month, month, weekday), and has " + fields.length + ".");
        }
        Expression expression = new Expression(text, fields);
        if (CYCLE_START.datesUntil(CYCLE_END).noneMatch(expression.dates)) {
            throw Field.DAY.error("'" + fields[2] + "' is in none of its months, so it would never fire.");
        }
        return expression;
    }

    /** As it was written. */
    String text() {
        return text;
    }

    /** The first occurrence after the time. */
    Instant nextAfter(Instant time) {
        long start = epochMinute(time) + 1;
        long day = Math.floorDiv(start, MINUTES_OF_DAY);
        int minute = minutesOfDay.nextSetBit(Math.floorMod(start, MINUTES_OF_DAY));
        while (minute < 0 || !dates.test(LocalDate.ofEpochDay(day))) {
            day++;
            minute = minutesOfDay.nextSetBit(0);
        }
        return instant(day, minute);
    }

    /** The last occurrence at or before the time. */
    Instant latestBy(Instant time) {
        long start = epochMinute(time);
        long day = Math.floorDiv(start, MINUTES_OF_DAY);
        int minute = minutesOfDay.previousSetBit(Math.floorMod(start, MINUTES_OF_DAY));
        while (minute < 0 || !dates.test(LocalDate.ofEpochDay(day))) {
            day--;
            minute = minutesOfDay.previousSetBit(MINUTES_OF_DAY);
        }
        return instant(day, minute);
    }

    private static long epochMinute(Instant time) {
        return Math.floorDiv(time.getEpochSecond(), 60);
    }

    private static Instant instant(long epochDay, int minuteOfDay) {
        return Instant.EPOCH.plus(Duration.ofDays(epochDay).plusMinutes(minuteOfDay));
    }
}
