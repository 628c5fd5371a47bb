package dev.cellj.queues;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.api.Body;
import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.TypeOf;
import dev.cellj.api.queue.ContentType;
import dev.cellj.spi.BodySource;
import dev.cellj.spi.Utf8;
import dev.cellj.spi.binding.Conversions;
import dev.cellj.spi.json.InstalledJson;
import dev.cellj.spi.queue.Envelope;
import java.lang.reflect.Type;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns bodies into bytes, and bytes into whatever type their reader asks for. */
record Codec(Conversions conversions) {
    byte[] write(@Nullable Object body, ContentType type) {
        Objects.requireNonNull(body, "A message's body cannot be null");
        return switch (type) {
            case JSON -> InstalledJson.codec().write(body);
            case VALUE -> conversions.encode(body);
            case TEXT -> Utf8.encode(as(String.class, body, type), "message");
            case BYTES -> as(byte[].class, body, type);
            case NONE -> {
                if (!body.equals(Optional.empty())) {
                    throw new IllegalArgumentException(
                            "A message of the type NONE takes Optional.empty() for its body.");
                }
                yield new byte[0];
            }
        };
    }

    /** Text and bytes, as other systems send them, are read as JSON by a reader that wants neither. */
    Object read(Envelope message, Type wanted) {
        byte[] bytes = message.body();
        ContentType type = message.type();
        if (type == ContentType.NONE) {
            throw new IllegalStateException("This message has no body.");
        }
        if (type == ContentType.VALUE) {
            return present(conversions.decode(bytes, wanted));
        }
        if (wanted == byte[].class || (wanted == Object.class && type == ContentType.BYTES)) {
            return bytes.clone();
        }
        if (type != ContentType.JSON && (wanted == String.class || wanted == Object.class)) {
            return new String(bytes, UTF_8);
        }
        return Body.from(new BodySource.Bytes(bytes)).json(TypeOf.of(wanted));
    }

    private static Object present(@Nullable Object value) {
        if (value == null) {
            throw new CellJException(ErrorCode.VALUE_MISMATCH, "The body is null. Read it as an Optional.");
        }
        return value;
    }

    private static <T> T as(Class<T> expected, Object body, ContentType type) {
        if (!expected.isInstance(body)) {
            throw new IllegalArgumentException("A message of the type %s must be a %s, not a %s."
                    .formatted(type, expected.getSimpleName(), body.getClass().getName()));
        }
        return expected.cast(body);
    }
}
