package dev.cellj.workflows;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.spi.binding.Conversions;
import dev.cellj.spi.json.InstalledJson;
import java.lang.reflect.Type;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Parameters, an event or a result.
 *
 * @param isJson whether a person wrote it, as JSON, rather than code, as a value
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Payload(boolean isJson, byte[] bytes) {
    static final Payload NOTHING = ofJson("null");

    private static final int MAX_BYTES = 1 << 20;

    Payload {
        if (bytes.length > MAX_BYTES) {
            throw new CellJException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "A workflow's value has %d bytes, over the limit of %d. Keep it in R2, and pass its key."
                            .formatted(bytes.length, MAX_BYTES));
        }
    }

    static Payload of(@Nullable Object value, Conversions conversions) {
        return new Payload(false, conversions.encode(value));
    }

    static Payload ofJson(String json) {
        return new Payload(true, json.getBytes(UTF_8));
    }

    /** From the column of {@link #toColumn}. */
    static Payload ofColumn(@Nullable Object column) {
        return switch (column) {
            case byte[] value -> new Payload(false, value);
            case String json -> ofJson(json);
            case null, default -> NOTHING;
        };
    }

    Object toColumn() {
        return isJson ? new String(bytes, UTF_8) : bytes;
    }

    @Nullable
    Object read(Type type, Conversions conversions) {
        return isJson ? InstalledJson.codec().read(bytes, type) : conversions.decode(bytes, type);
    }

    /** As maps, lists and scalars. */
    Optional<Object> plain(Conversions conversions) {
        return Optional.ofNullable(read(Object.class, conversions));
    }
}
