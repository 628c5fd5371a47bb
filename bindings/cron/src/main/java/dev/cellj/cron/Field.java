package dev.cellj.cron;

import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One of the five fields of an expression, with the syntax that they share. It reads upper-case text. */
enum Field {
    MINUTE("minute", 0, 59),
    HOUR("hour", 0, 23),
    DAY("day of month", 1, 31),
    MONTH("month", 1, 12, "JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC"),
    WEEKDAY("weekday", 1, 7, "SUN", "MON", "TUE", "WED", "THU", "FRI", "SAT");

    static final String ANY = "*";

    private static final Pattern ITEM = Pattern.compile("(?:\\*|(?<from>\\w+)(?:-(?<to>\\w+))?)(?:/(?<step>\\w+))?");

    private final String label;
    private final int min;
    private final int max;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> names;

    Field(String label, int min, int max, String... names) {
        this.label = label;
        this.min = min;
        this.max = max;
        this.names = List.of(names);
    }

    /** The values of a list of values, ranges and steps. */
    BitSet values(String text) {
        BitSet values = new BitSet();
        for (String item : text.split(",", -1)) {
            if (item.equals(ANY) && !text.equals(ANY)) {
                throw error("'*' cannot be part of a list.");
            }
            valuesOf(item).forEach(values::set);
        }
        return values;
    }

    /** One value, given as a number or a name. */
    int value(String text) {
        if (names.contains(text)) {
            return min + names.indexOf(text);
        }
        String expected = names.isEmpty()
                ? "a number from %d to %d".formatted(min, max)
                : "from %d (%s) to %d (%s)".formatted(min, names.getFirst(), max, names.getLast());
        return within(text, min, max).orElseThrow(() -> error("'%s' is not %s.".formatted(text, expected)));
    }

    /** A number from 1 that is no value of the field, such as a step. */
    int count(String what, String text, int most) {
        return within(text, 1, most)
                .orElseThrow(() -> error("%s must be from 1 to %d, not '%s'.".formatted(what, most, text)));
    }

    IllegalArgumentException error(String cause) {
        return new IllegalArgumentException("In its " + label + " field, " + cause);
    }

    private IntStream valuesOf(String item) {
        Matcher parts = ITEM.matcher(item);
        if (!parts.matches()) {
            throw error(
                    item.equals("?")
                            ? "'?' is not supported. Write '*'."
                            : "'" + item + "' is no value, range or step.");
        }
        String first = parts.group("from");
        String last = parts.group("to");
        String every = parts.group("step");
        int from = first == null ? min : value(first);
        boolean isOneValue = first != null && every == null;
        int to = last != null ? value(last) : isOneValue ? from : max;
        if (to < from) {
            throw error("the range '" + item + "' descends. Write it as a list of two.");
        }
        int step = every == null ? 1 : count("a step", every, max - min);
        return IntStream.iterate(from, value -> value <= to, value -> value + step);
    }

    private static OptionalInt within(String text, int least, int most) {
        return Stream.of(text)
                .filter(digits -> digits.matches("[0-9]{1,9}"))
                .mapToInt(Integer::parseInt)
                .filter(number -> number >= least && number <= most)
                .findAny();
    }
}
