package dev.cellj.api.kv;

import dev.cellj.api.Body;
import dev.cellj.api.TypeOf;
import java.time.Instant;
import java.util.Optional;

/** What a listing tells of a key. */
public record KvKey(String name, Optional<Instant> expiration, Optional<String> metadataJson) {
    /** The metadata, read from its JSON. */
    public <T> Optional<T> metadata(Class<T> type) {
        return metadata(TypeOf.of(type));
    }

    /** As {@link #metadata(Class)}, for a generic type. */
    public <T> Optional<T> metadata(TypeOf<T> type) {
        return metadataJson.map(json -> Body.of(json).json(type));
    }
}
