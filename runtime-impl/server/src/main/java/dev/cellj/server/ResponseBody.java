package dev.cellj.server;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.cellj.spi.BodySource;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Objects;

/**
 * Sends each write at once. Any thread may write, until the response ends. Closing it does nothing: only
 * {@link #finish} can say that the body is whole.
 */
final class ResponseBody extends OutputStream {
    private static final byte[] CRLF = {'\r', '\n'};

    private final Wire wire;
    private final long declaredBytes;
    private final boolean chunked;

    // Guarded by this.
    private long sentBytes;
    private boolean ended;

    ResponseBody(Wire wire, long declaredBytes, boolean chunked) {
        this.wire = wire;
        this.declaredBytes = declaredBytes;
        this.chunked = chunked;
    }

    @Override
    public void write(int b) throws IOException {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        if (ended) {
            throw new IOException("This body has ended.");
        }
        if (declaredBytes != BodySource.UNKNOWN_LENGTH && length > declaredBytes - sentBytes) {
            throw new IOException("The body is longer than the " + declaredBytes + " bytes that it declared.");
        }
        for (int done = 0; done < length; ) {
            int count = Math.min(Wire.STEP_BYTES, length - done);
            if (chunked) {
                writeChunk(bytes, offset + done, count);
            } else {
                wire.write(bytes, offset + done, count);
            }
            done += count;
        }
        sentBytes += length;
    }

    /** Tells the client that the body is whole. */
    synchronized void finish() throws IOException {
        end();
        if (sentBytes < declaredBytes) {
            throw new IOException("The body ended after " + sentBytes + " of its " + declaredBytes + " bytes.");
        }
        if (wire.isBroken()) {
            throw new IOException("A part of the body was not sent."); // The producer swallowed the failure.
        }
        if (chunked) {
            writeChunk(CRLF, 0, 0);
        }
    }

    /** Keeps a producer's stray thread out of the connection's next response. */
    synchronized void end() {
        ended = true;
    }

    private void writeChunk(byte[] bytes, int offset, int length) throws IOException {
        byte[] size = Integer.toHexString(length).getBytes(US_ASCII);
        byte[] chunk = new byte[size.length + length + 2 * CRLF.length];
        ByteBuffer.wrap(chunk).put(size).put(CRLF).put(bytes, offset, length).put(CRLF);
        wire.write(chunk, 0, chunk.length);
    }
}
