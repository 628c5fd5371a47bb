package dev.cellj.server;

import dev.cellj.spi.BodySource;
import dev.cellj.spi.BulkInputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A request body that is still arriving. Any thread may read it, until it is closed.
 *
 * <p>It touches the wire only while it is incomplete, and a connection takes another request only if it is complete. So
 * a late reader can never get the next request's bytes, and closing need not wait for a reader that is blocked.
 */
final class RequestBody extends BulkInputStream {
    private static final int CHUNK_LINE_LIMIT_BYTES = 1024;
    private static final Pattern CHUNK_LINE = Pattern.compile("(\\p{XDigit}{1,15})[ \\t]*(?:;[\\t -~]*)?");

    private final Wire wire;
    private final HttpOptions options;
    private final boolean chunked;
    private volatile boolean complete;
    private volatile boolean closed;
    private volatile @Nullable Rejection failure;

    // Guarded by this.
    /** Of the whole body, or of the current chunk. */
    private long remainingBytes;

    private long declaredBytes;

    RequestBody(Wire wire, long length, HttpOptions options) {
        this.wire = wire;
        this.options = options;
        this.chunked = length == BodySource.UNKNOWN_LENGTH;
        this.remainingBytes = chunked ? 0 : length;
    }

    boolean isComplete() {
        return complete;
    }

    /** What the client did wrong, if a read failed. */
    @Nullable
    Rejection failure() {
        return failure;
    }

    @Override
    public synchronized int read(byte[] into, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, into.length);
        requireOpen();
        if (failure != null) {
            throw failure;
        }
        if (complete || length == 0) {
            return length == 0 ? 0 : -1;
        }
        if (Thread.currentThread().isInterrupted()) {
            // The read would close the socket, and the response would be lost.
            throw new InterruptedIOException("Interrupted while reading the request body.");
        }
        int count = receive(into, offset, length);
        requireOpen(); // Once closed, the connection drops input, so these bytes may follow a gap.
        return count;
    }

    @Override
    public void close() {
        closed = true;
    }

    private int receive(byte[] into, int offset, int length) throws IOException {
        int count;
        wire.beginReading();
        try {
            if (remainingBytes == 0) {
                remainingBytes = nextChunkSize();
            }
            count = remainingBytes == 0 ? -1 : wire.read(into, offset, (int) Math.min(length, remainingBytes));
        } catch (Rejection e) {
            failure = e;
            throw e;
        } catch (IOException e) {
            failure = Rejection.malformed("The request body broke off before its end.");
            throw e;
        } finally {
            wire.endReading();
        }
        remainingBytes -= Math.max(0, count);
        complete = chunked ? count < 0 : remainingBytes == 0;
        return count;
    }

    private long nextChunkSize() throws IOException {
        if (declaredBytes > 0 && wire.readLine(1) == null) {
            throw Rejection.malformed("A chunk of the request body is longer than its size says.");
        }
        Matcher line = CHUNK_LINE.matcher(Objects.requireNonNullElse(wire.readLine(CHUNK_LINE_LIMIT_BYTES), ""));
        if (!line.matches()) {
            throw Rejection.malformed("A chunk of the request body must start with its size in hex.");
        }
        long size = Long.parseLong(line.group(1), 16);
        if (size > options.bodyLimitBytes() - declaredBytes) {
            throw Rejection.bodyTooLarge(options.bodyLimitBytes());
        }
        declaredBytes += size;
        if (size == 0) {
            RequestHead.readFields(wire, options.headLimitBytes(), options.headLimitBytes()); // Trailers are dropped.
        }
        return size;
    }

    private void requireOpen() throws IOException {
        if (closed) {
            throw new IOException("The request body is closed. It can be read only until the response has been sent.");
        }
    }
}
