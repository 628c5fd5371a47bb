package dev.cellj.api.kv;

import java.util.Optional;

/**
 * Which keys to list: {@code KvListOptions.all().prefix("user:").limit(100)}.
 *
 * @param limit the most keys of a page. One that is not from 1 to 1,000 becomes 1,000
 */
public record KvListOptions(String prefix, int limit, Optional<String> cursor) {
    public static final int MAX_LIMIT = 1000;

    public KvListOptions {
        limit = limit < 1 || limit > MAX_LIMIT ? MAX_LIMIT : limit;
    }

    public static KvListOptions all() {
        return new KvListOptions("", MAX_LIMIT, Optional.empty());
    }

    public KvListOptions prefix(String prefix) {
        return new KvListOptions(prefix, limit, cursor);
    }

    public KvListOptions limit(int limit) {
        return new KvListOptions(prefix, limit, cursor);
    }

    /** Goes on after the page that gave the cursor. Listing throws {@code BAD_REQUEST} if no page did. */
    public KvListOptions cursor(String cursor) {
        return new KvListOptions(prefix, limit, Optional.of(cursor));
    }
}
