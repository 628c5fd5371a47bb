package dev.cellj.api.kv;

import dev.cellj.api.Body;
import dev.cellj.spi.Utf8;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * What is put beside a value: {@code KvOptions.none().expirationTtl(Duration.ofHours(1))}. Bad options throw
 * {@link IllegalArgumentException}.
 *
 * @param expirationTtl a minute or more; it beats {@code expiration}
 * @param expiration must be in the future at the put
 * @param metadataJson up to 1,024 bytes
 */
public record KvOptions(Optional<Duration> expirationTtl, Optional<Instant> expiration, Optional<String> metadataJson) {
    private static final int MAX_METADATA_BYTES = 1024;
    private static final Duration MIN_TTL = Duration.ofMinutes(1);
    private static final Duration MAX_TTL = Duration.ofDays(365_000);
    private static final Instant MAX_EXPIRATION = Instant.parse("9999-12-31T23:59:59Z");
    private static final KvOptions NONE = new KvOptions(Optional.empty(), Optional.empty(), Optional.empty());

    public KvOptions {
        expirationTtl
                .filter(ttl -> ttl.compareTo(MIN_TTL) < 0 || ttl.compareTo(MAX_TTL) > 0)
                .ifPresent(ttl -> {
                    throw new IllegalArgumentException(
                            "The time to live is " + ttl.toSeconds() + " s, but must be from 60 s to 1,000 years.");
                });
        expiration.filter(MAX_EXPIRATION::isBefore).ifPresent(time -> {
            throw new IllegalArgumentException(
                    "The expiration " + time + " is past the year 9999. Was it given in milliseconds?");
        });
        metadataJson.ifPresent(json -> Utf8.check(json, "metadata", MAX_METADATA_BYTES));
    }

    public static KvOptions none() {
        return NONE;
    }

    public KvOptions expirationTtl(Duration ttl) {
        return new KvOptions(Optional.of(ttl), expiration, metadataJson);
    }

    public KvOptions expiration(Instant time) {
        return new KvOptions(expirationTtl, Optional.of(time), metadataJson);
    }

    /** With the value, as JSON, for metadata. */
    public KvOptions metadata(Object value) {
        return new KvOptions(
                expirationTtl, expiration, Optional.of(Body.ofJson(value).text()));
    }
}
