package dev.cellj.core.body;

import dev.cellj.core.turn.Waits;
import dev.cellj.spi.BodySource;
import dev.cellj.spi.BulkInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;

/**
 * A body that comes from elsewhere. A read that has to wait gives up the reader's turn, if it holds one. A body that
 * is dropped unread closes itself, so that its producer does not wait for ever.
 */
final class ArrivingStream extends BulkInputStream {
    private static final Cleaner ABANDONED = Cleaner.create();

    private final InputStream source;
    private final Cleaner.Cleanable closer;

    ArrivingStream(InputStream source) {
        this.source = source;
        closer = ABANDONED.register(this, new BodySource.Stream(source, BodySource.UNKNOWN_LENGTH)::discard);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        try {
            int ready = source.available();
            return ready > 0
                    ? source.read(into, offset, Math.min(length, ready))
                    : Waits.inbound(() -> source.read(into, offset, length));
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    @Override
    public int available() throws IOException {
        return source.available();
    }

    @Override
    public void close() {
        closer.clean();
    }
}
