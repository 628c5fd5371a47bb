package dev.cellj.api.queue;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;

/** A header, as Kafka has them: a name may repeat, and may have no value. */
public record MessageHeader(String name, Optional<byte[]> value) {
    /** The value as UTF-8 text. */
    public Optional<String> text() {
        return value.map(bytes -> new String(bytes, UTF_8));
    }
}
