package dev.cellj.core.wire;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.spi.BodySource;
import dev.cellj.spi.peer.Exchange;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * A body that another node streams. It ends only where its sender says that it is whole, so one that is cut short is
 * never taken for complete. The exchange's window is the back-pressure.
 */
final class ChunkStream extends InputStream {
    private static final int CHUNK_BYTES = 16 << 10;

    private final Exchange exchange;
    private final Runnable onWhole;
    private final Runnable onAbandoned;
    private final AtomicBoolean over = new AtomicBoolean();

    // The reader's own.
    private ByteBuffer chunk = ByteBuffer.allocate(0);
    private @Nullable CompletableFuture<byte[]> awaited;
    private boolean whole;

    /** At most one of the two is run. */
    ChunkStream(Exchange exchange, Runnable onWhole, Runnable onAbandoned) {
        this.exchange = exchange;
        this.onWhole = onWhole;
        this.onAbandoned = onAbandoned;
    }

    /** Sends the body from this thread, until it ends or breaks, or its reader has gone. */
    static void send(BodySource body, Exchange exchange) {
        try (InputStream content = body.open()) {
            byte[] buffer = new byte[CHUNK_BYTES];
            for (int count = content.read(buffer); count >= 0; count = content.read(buffer)) {
                if (!Messages.offer(exchange, Outgoing.of(Tag.CHUNK, buffer, count))) {
                    return;
                }
            }
        } catch (IOException | RuntimeException e) {
            Messages.offer(exchange, Failures.write(new Outgoing(Tag.BROKEN), e).toBytes());
            return;
        }
        Messages.offer(exchange, new Outgoing(Tag.WHOLE).toBytes());
    }

    @Override
    public int read() throws IOException {
        return fill() ? Byte.toUnsignedInt(chunk.get()) : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, into.length);
        if (length > 0 && !fill()) {
            return -1;
        }
        int count = Math.min(length, chunk.remaining());
        chunk.get(into, offset, count);
        return count;
    }

    @Override
    public int available() {
        return chunk.remaining();
    }

    @Override
    public void close() {
        end(onAbandoned);
    }

    private boolean fill() throws IOException {
        while (!chunk.hasRemaining() && !whole) {
            Incoming message = new Incoming(receive());
            switch (message.tag()) {
                case CHUNK -> chunk = message.rest();
                case WHOLE -> {
                    whole = true;
                    end(onWhole);
                }
                case BROKEN -> {
                    close();
                    CellJException cause = Failures.read(message);
                    if (cause.code() == ErrorCode.BAD_REQUEST || cause.code() == ErrorCode.BODY_TOO_LARGE) {
                        throw cause;
                    }
                    throw new IOException(cause.getMessage(), cause);
                }
                default -> throw message.unexpected();
            }
        }
        return !whole;
    }

    private byte[] receive() throws IOException {
        if (over.get()) {
            throw new IOException("This body is closed.");
        }
        // Kept across an interrupt, so that no chunk is skipped.
        CompletableFuture<byte[]> next = awaited == null ? exchange.next() : awaited;
        awaited = next;
        try {
            byte[] message = next.get();
            awaited = null;
            return message;
        } catch (ExecutionException e) {
            close();
            throw new IOException("The body broke off, because the node that sent it was lost.", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while waiting on a body.");
        }
    }

    private void end(Runnable how) {
        if (!over.getAndSet(true)) {
            how.run();
        }
    }
}
