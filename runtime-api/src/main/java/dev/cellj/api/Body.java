package dev.cellj.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.spi.BodySource;
import dev.cellj.spi.json.InstalledJson;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * The content of a request or response. It can be read once: a second read throws {@link IllegalStateException}. In a
 * cell, reading a body that is still arriving ends the turn.
 */
public final class Body {
    /** The most that {@link #bytes}, {@link #text} and {@link #json} hold in memory. Stream anything larger. */
    public static final int BUFFER_LIMIT_BYTES = 128 << 20;

    private static final Body EMPTY = from(new BodySource.Bytes(new byte[0]));

    private final BodySource source;
    private final AtomicBoolean used;

    /** Whether the content came from a client, who is then to blame for what is wrong with it. */
    private final boolean ofRequest;

    private Body(BodySource source, AtomicBoolean used, boolean ofRequest) {
        this.source = source;
        this.used = used;
        this.ofRequest = ofRequest;
    }

    public static Body empty() {
        return EMPTY;
    }

    /** The text in UTF-8. */
    public static Body of(String text) {
        return from(new BodySource.Bytes(text.getBytes(UTF_8)));
    }

    /** A copy of the bytes. */
    public static Body of(byte[] bytes) {
        return from(new BodySource.Bytes(bytes.clone()));
    }

    /** The rest of the stream, which is closed once read. A cell reads it outside its turn. */
    public static Body of(InputStream stream) {
        return from(new BodySource.Stream(stream, BodySource.UNKNOWN_LENGTH));
    }

    /** The value as JSON, as it is now. */
    public static Body ofJson(@Nullable Object value) {
        return from(new BodySource.Bytes(InstalledJson.codec().write(value)));
    }

    /** Whatever the producer writes, which starts once the body is sent or read. A slow reader slows the producer. */
    public static Body streaming(Producer producer) {
        return from(new BodySource.Produced(producer));
    }

    /** For transports: a body on a source that the caller gives up. */
    public static Body from(BodySource source) {
        return new Body(source, new AtomicBoolean(), false);
    }

    /** The length in bytes, or -1 if it is not known in advance. */
    public long length() {
        return source.length();
    }

    /** The content as UTF-8 text. */
    public String text() {
        return new String(buffered(), UTF_8);
    }

    public byte[] bytes() {
        byte[] content = buffered();
        return source instanceof BodySource.Bytes ? content.clone() : content;
    }

    /** The content read from JSON. If it is malformed, null or of another shape, a request's body throws {@link ErrorCode#BAD_REQUEST} and any other {@link ErrorCode#VALUE_MISMATCH}. */
    public <T> T json(Class<T> type) {
        return json(TypeOf.of(type));
    }

    /** As {@link #json(Class)}, for a generic type. */
    @SuppressWarnings("unchecked") // The codec reads into the type given.
    public <T> T json(TypeOf<T> type) {
        byte[] json = buffered();
        ErrorCode malformed = ofRequest ? ErrorCode.BAD_REQUEST : ErrorCode.VALUE_MISMATCH;
        Object value;
        try {
            value = InstalledJson.codec().read(json, type.type());
        } catch (CellJException e) {
            throw e.code() == ErrorCode.BAD_REQUEST ? new CellJException(malformed, e.getMessage(), e) : e;
        }
        if (value == null) {
            throw new CellJException(malformed, "The body is JSON null, not a " + type + ".");
        }
        return (T) value;
    }

    /** The content as it arrives. Close it to abandon the rest. */
    public InputStream stream() {
        use();
        return source.open();
    }

    /** For transports: takes the content to send it on. Bytes in memory can be sent any number of times. */
    public BodySource take() {
        if (!(source instanceof BodySource.Bytes)) {
            use();
        }
        return source;
    }

    /** The same body, as part of a request or of a response. */
    Body asPartOf(boolean request) {
        return ofRequest == request ? this : new Body(source, used, request);
    }

    private byte[] buffered() {
        use();
        if (source instanceof BodySource.Bytes(byte[] content)) {
            return content;
        }
        try (InputStream in = source.open()) {
            if (source.length() <= BUFFER_LIMIT_BYTES) {
                byte[] content = in.readNBytes(BUFFER_LIMIT_BYTES);
                if (content.length < BUFFER_LIMIT_BYTES || in.read() < 0) {
                    return content;
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException("The body could not be read: " + e.getMessage(), e);
        }
        throw new CellJException(
                ofRequest ? ErrorCode.BODY_TOO_LARGE : ErrorCode.LIMIT_EXCEEDED,
                "The body is over " + BUFFER_LIMIT_BYTES + " bytes, too large to hold in memory. Use stream().");
    }

    private void use() {
        if (source.length() != 0 && used.getAndSet(true)) {
            throw new IllegalStateException("This body has already been read. A body can be read once.");
        }
    }

    /** Writes a streamed body. */
    @FunctionalInterface
    public interface Producer {
        /**
         * Writes the content; each write is sent without waiting for more. Once the reader has gone, a write throws
         * {@link IOException}. If this throws, the reader sees a broken body, never a short one.
         */
        void writeTo(OutputStream out) throws Exception;
    }
}
