package dev.cellj.api;

import org.jspecify.annotations.Nullable;

/**
 * A range of keys: {@code ListOptions.all().prefix("user:").limit(100)}. Bad options throw
 * {@link IllegalArgumentException}.
 *
 * @param start the lowest key, inclusive
 * @param startAfter the lowest key, exclusive
 * @param end the highest key, exclusive
 * @param isReversed whether to list the same range from its top
 */
public record ListOptions(
        String prefix,
        @Nullable String start,
        @Nullable String startAfter,
        @Nullable String end,
        boolean isReversed,
        int limit) {
    public ListOptions {
        if (limit <= 0) {
            throw new IllegalArgumentException("The list limit must be positive, not " + limit + ".");
        }
        if (start != null && startAfter != null) {
            throw new IllegalArgumentException("A list takes start or startAfter, not both.");
        }
    }

    /** Every key, in ascending order. */
    public static ListOptions all() {
        return new ListOptions("", null, null, null, false, Integer.MAX_VALUE);
    }

    public ListOptions prefix(String prefix) {
        return new ListOptions(prefix, start, startAfter, end, isReversed, limit);
    }

    public ListOptions start(String start) {
        return new ListOptions(prefix, start, startAfter, end, isReversed, limit);
    }

    public ListOptions startAfter(String startAfter) {
        return new ListOptions(prefix, start, startAfter, end, isReversed, limit);
    }

    public ListOptions end(String end) {
        return new ListOptions(prefix, start, startAfter, end, isReversed, limit);
    }

    public ListOptions reverse() {
        return new ListOptions(prefix, start, startAfter, end, true, limit);
    }

    public ListOptions limit(int limit) {
        return new ListOptions(prefix, start, startAfter, end, isReversed, limit);
    }
}
