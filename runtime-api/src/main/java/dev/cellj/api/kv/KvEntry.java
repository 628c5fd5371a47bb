package dev.cellj.api.kv;

import dev.cellj.api.Body;
import java.util.Optional;

/**
 * A key with its value.
 *
 * @param value can be read once
 * @param version differs after every put, even of the same value
 */
public record KvEntry(KvKey key, Body value, long version) {
    /** See {@link KvKey#metadata}. */
    public <T> Optional<T> metadata(Class<T> type) {
        return key.metadata(type);
    }
}
