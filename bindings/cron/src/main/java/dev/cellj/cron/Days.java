package dev.cellj.cron;

import java.time.LocalDate;
import java.util.BitSet;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the two day fields of an expression, in upper case, into a test of dates. */
final class Days {
    private static final int WEEK = 7;
    private static final int MOST_WEEKS = 5;
    private static final int MOST_BEFORE_LAST = 30;

    private static final Pattern FROM_LAST = Pattern.compile("L(?:-(?<offset>[0-9]+))?(?<nearest>W)?");
    private static final Pattern NEAREST = Pattern.compile("(?<day>[0-9]+)W");
    private static final Pattern IN_WEEK = Pattern.compile("(?<weekday>\\w+)(?:L|#(?<week>\\w+))");

    private Days() {}

    /** If both fields restrict the days, a date needs to match only one. */
    static Predicate<LocalDate> parse(String dayOfMonth, String weekday) {
        Predicate<LocalDate> ofMonth = ofMonth(dayOfMonth);
        Predicate<LocalDate> ofWeek = ofWeek(weekday);
        return dayOfMonth.equals(Field.ANY) || weekday.equals(Field.ANY) ? ofMonth.and(ofWeek) : ofMonth.or(ofWeek);
    }

    private static Predicate<LocalDate> ofMonth(String text) {
        Matcher fromLast = FROM_LAST.matcher(text);
        if (fromLast.matches()) {
            String offset = fromLast.group("offset");
            int before = offset == null ? 0 : Field.DAY.count("the number after 'L-'", offset, MOST_BEFORE_LAST);
            ToIntFunction<LocalDate> day = date -> date.lengthOfMonth() - before;
            return fromLast.group("nearest") == null
                    ? date -> date.getDayOfMonth() == day.applyAsInt(date)
                    : date -> isWorkdayNearest(date, day.applyAsInt(date));
        }
        Matcher nearest = NEAREST.matcher(text);
        if (nearest.matches()) {
            int day = Field.DAY.value(nearest.group("day"));
            return date -> isWorkdayNearest(date, day);
        }
        if (text.contains("L") || text.contains("W")) {
            throw Field.DAY.error("L and W must be the whole field, as in L, L-3, 15W, LW or L-3W.");
        }
        BitSet days = Field.DAY.values(text);
        return date -> days.get(date.getDayOfMonth());
    }

    private static Predicate<LocalDate> ofWeek(String text) {
        Matcher inWeek = IN_WEEK.matcher(text);
        if (inWeek.matches()) {
            int weekday = Field.WEEKDAY.value(inWeek.group("weekday"));
            Predicate<LocalDate> isWeekday = date -> weekdayOf(date) == weekday;
            String ordinal = inWeek.group("week");
            if (ordinal == null) {
                return isWeekday.and(date -> date.getDayOfMonth() + WEEK > date.lengthOfMonth());
            }
            int week = Field.WEEKDAY.count("the number after '#'", ordinal, MOST_WEEKS);
            return isWeekday.and(date -> Math.ceilDiv(date.getDayOfMonth(), WEEK) == week);
        }
        if (text.contains("L") || text.contains("#")) {
            throw Field.WEEKDAY.error("L and # must follow one weekday and be the whole field, as in 6L or MON#2.");
        }
        BitSet weekdays = Field.WEEKDAY.values(text);
        return date -> weekdays.get(weekdayOf(date));
    }

    /** Whether the date is the Monday to Friday nearest that day of its month. A month that lacks the day has none. */
    private static boolean isWorkdayNearest(LocalDate date, int day) {
        int last = date.lengthOfMonth();
        if (day < 1 || day > last) {
            return false;
        }
        int shift = switch (date.withDayOfMonth(day).getDayOfWeek()) {
            case SATURDAY -> day == 1 ? 2 : -1;
            case SUNDAY -> day == last ? -2 : 1;
            default -> 0;
        };
        return date.getDayOfMonth() == day + shift;
    }

    /** Sunday is 1. */
    private static int weekdayOf(LocalDate date) {
        return date.getDayOfWeek().getValue() % WEEK + 1;
    }
}
