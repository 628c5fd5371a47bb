package dev.cellj.api.r2;

import java.util.List;
import java.util.Optional;

/**
 * One page of a listing.
 *
 * @param cursor where the next page starts; empty on the last
 */
public record R2Page(List<R2Object> objects, List<String> delimitedPrefixes, Optional<String> cursor) {
    public boolean truncated() {
        return cursor.isPresent();
    }
}
