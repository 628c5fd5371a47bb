package dev.cellj.spi;

import dev.cellj.api.Body;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Objects;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Carries a body from one thread to another through a bounded buffer. Unlike the JDK's piped streams it never polls,
 * ties neither end to a thread, and passes the writer's failure to the reader.
 */
public final class BodyPipe {
    private static final int CHUNK_LIMIT_BYTES = 64 << 10;
    private static final int BUFFER_LIMIT_BYTES = 2 * CHUNK_LIMIT_BYTES;

    // All guarded by this.
    private final Queue<byte[]> chunks = new ArrayDeque<>();
    private int readOfFirstChunk;
    private int bufferedBytes;
    private boolean ended;
    private boolean abandoned;
    private @Nullable Throwable failure;

    /** Runs the producer on this thread, then ends the body or, if it threw, breaks it. */
    public void fill(Body.Producer producer) {
        try {
            producer.writeTo(writer());
            end(null);
        } catch (Throwable e) {
            end(e);
        }
    }

    /** The end to write to. Closing it does nothing: only {@link #end} can say that the body is whole. */
    public OutputStream writer() {
        return new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                offer(new byte[] {(byte) b});
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                Objects.checkFromIndexSize(offset, length, bytes.length);
                for (int done = 0; done < length; ) {
                    int count = Math.min(CHUNK_LIMIT_BYTES, length - done);
                    offer(Arrays.copyOfRange(bytes, offset + done, offset + done + count));
                    done += count;
                }
            }
        };
    }

    /** The end to read from. Closing it fails the writer's next write. */
    public InputStream reader() {
        return new BulkInputStream() {
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                Objects.checkFromIndexSize(offset, length, into.length);
                return length == 0 ? 0 : take(into, offset, length);
            }

            @Override
            public int available() {
                return buffered();
            }

            @Override
            public void close() {
                abandon();
            }
        };
    }

    /** Ends the body: whole if the cause is null, or else broken after what is buffered. The first call counts. */
    public synchronized void end(@Nullable Throwable cause) {
        if (!ended) {
            ended = true;
            failure = cause;
            notifyAll();
        }
    }

    private synchronized void offer(byte[] chunk) throws IOException {
        while (bufferedBytes >= BUFFER_LIMIT_BYTES && !abandoned && !ended) {
            await();
        }
        if (abandoned || ended) {
            throw new IOException(abandoned ? "The reader of this body has gone." : "This body has ended.", failure);
        }
        chunks.add(chunk);
        bufferedBytes += chunk.length;
        notifyAll();
    }

    private synchronized int take(byte[] into, int offset, int length) throws IOException {
        while (chunks.isEmpty() && !ended && !abandoned) {
            await();
        }
        if (abandoned) {
            throw new IOException("This body is closed.");
        }
        if (chunks.isEmpty() && failure != null) {
            throw new IOException("The body broke off: " + failure, failure);
        }
        int copied = 0;
        for (byte[] chunk = chunks.peek(); chunk != null && copied < length; chunk = chunks.peek()) {
            int count = Math.min(length - copied, chunk.length - readOfFirstChunk);
            System.arraycopy(chunk, readOfFirstChunk, into, offset + copied, count);
            copied += count;
            readOfFirstChunk += count;
            if (readOfFirstChunk == chunk.length) {
                chunks.remove();
                readOfFirstChunk = 0;
            }
        }
        bufferedBytes -= copied;
        notifyAll();
        return copied == 0 ? -1 : copied;
    }

    private synchronized int buffered() {
        return bufferedBytes;
    }

    private synchronized void abandon() {
        abandoned = true;
        chunks.clear();
        bufferedBytes = 0;
        notifyAll();
    }

    @SuppressWarnings("WaitNotInLoop") // Both callers loop.
    private void await() throws InterruptedIOException {
        try {
            wait();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while waiting on a body.");
        }
    }
}
