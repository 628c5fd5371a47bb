package dev.cellj.api.r2;

import java.util.Optional;

/**
 * Which objects to list: {@code R2ListOptions.all().prefix("photos/").delimiter("/")}.
 *
 * @param delimiter unless it is empty, keys that have it after the prefix are listed as one prefix up to it
 * @param limit the most objects and prefixes of a page, from 1 to 1,000; another throws {@link IllegalArgumentException}
 */
public record R2ListOptions(
        String prefix,
        String delimiter,
        String startAfter,
        Optional<String> cursor,
        int limit,
        boolean includesMetadata) {
    public static final int MAX_LIMIT = 1000;

    public R2ListOptions {
        if (limit < 1 || limit > MAX_LIMIT) {
            throw new IllegalArgumentException(
                    "The list limit must be from 1 to %d, not %d.".formatted(MAX_LIMIT, limit));
        }
    }

    public static R2ListOptions all() {
        return new R2ListOptions("", "", "", Optional.empty(), MAX_LIMIT, false);
    }

    public R2ListOptions prefix(String prefix) {
        return new R2ListOptions(prefix, delimiter, startAfter, cursor, limit, includesMetadata);
    }

    public R2ListOptions delimiter(String delimiter) {
        return new R2ListOptions(prefix, delimiter, startAfter, cursor, limit, includesMetadata);
    }

    public R2ListOptions startAfter(String key) {
        return new R2ListOptions(prefix, delimiter, key, cursor, limit, includesMetadata);
    }

    /** Goes on after the page that gave the cursor. Listing throws {@code BAD_REQUEST} if no page did. */
    public R2ListOptions cursor(String cursor) {
        return new R2ListOptions(prefix, delimiter, startAfter, Optional.of(cursor), limit, includesMetadata);
    }

    public R2ListOptions limit(int limit) {
        return new R2ListOptions(prefix, delimiter, startAfter, cursor, limit, includesMetadata);
    }

    public R2ListOptions includeMetadata() {
        return new R2ListOptions(prefix, delimiter, startAfter, cursor, limit, true);
    }
}
