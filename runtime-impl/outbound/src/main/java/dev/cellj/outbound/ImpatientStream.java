package dev.cellj.outbound;

import dev.cellj.spi.BodySource;
import dev.cellj.spi.BulkInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Gives each read of a response body a deadline, which the JDK's client sets only for the head. */
final class ImpatientStream extends BulkInputStream {
    private final InputStream in;
    private final Duration patience;

    ImpatientStream(InputStream body, Duration patience) {
        this.in = body;
        this.patience = patience;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        CompletableFuture<Boolean> inTime =
                new CompletableFuture<Boolean>().completeOnTimeout(false, patience.toMillis(), TimeUnit.MILLISECONDS);
        var _ = inTime.thenAccept(answered -> {
            if (!answered) {
                new BodySource.Stream(in, BodySource.UNKNOWN_LENGTH).discard();
            }
        });
        try {
            return in.read(into, offset, length);
        } catch (IOException e) {
            throw inTime.isDone()
                    ? new IOException(
                            "The server sent nothing for " + patience.toSeconds() + " s (CELLJ_FETCH_TIMEOUT_S).", e)
                    : e;
        } finally {
            inTime.complete(true);
        }
    }

    @Override
    public int available() throws IOException {
        return in.available();
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
