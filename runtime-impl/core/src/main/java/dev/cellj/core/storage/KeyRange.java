package dev.cellj.core.storage;

import dev.cellj.api.ListOptions;
import dev.cellj.spi.Utf8;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * List options as the end of a query. It has at most one bound on each side, because SQLite seeks by one and would
 * filter by the other.
 */
record KeyRange(String clauses, List<Object> arguments) {
    static KeyRange of(ListOptions options) {
        String low = options.prefix();
        boolean inclusive = true;
        String start = options.start() != null ? options.start() : options.startAfter();
        if (start != null && compare(start, low) >= 0) {
            low = start;
            inclusive = options.start() != null;
        }
        String high = earlier(options.end(), successor(options.prefix()).orElse(null));

        List<Object> arguments = new ArrayList<>(List.of(low));
        StringBuilder clauses = new StringBuilder(inclusive ? "WHERE key >= ?" : "WHERE key > ?");
        if (high != null) {
            clauses.append(" AND key < ?");
            arguments.add(high);
        }
        clauses.append(options.isReversed() ? " ORDER BY key DESC LIMIT ?" : " ORDER BY key LIMIT ?");
        arguments.add((long) options.limit());
        return new KeyRange(clauses.toString(), arguments);
    }

    /** The order of keys: by their UTF-8 bytes. */
    static int compare(String left, String right) {
        return Arrays.compareUnsigned(Utf8.encode(left, "key"), Utf8.encode(right, "key"));
    }

    private static @Nullable String earlier(@Nullable String left, @Nullable String right) {
        return left == null || (right != null && compare(left, right) > 0) ? right : left;
    }

    /** The first key after all that have the prefix, unless no key is. */
    private static Optional<String> successor(String prefix) {
        for (int end = prefix.length(); end > 0; ) {
            int last = prefix.codePointBefore(end);
            end -= Character.charCount(last);
            if (last < Character.MAX_CODE_POINT) {
                int next = last + 1 == Character.MIN_SURROGATE ? Character.MAX_SURROGATE + 1 : last + 1;
                return Optional.of(prefix.substring(0, end) + Character.toString(next));
            }
        }
        return Optional.empty();
    }
}
