package dev.cellj.assets;

import dev.cellj.spi.BulkInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;

/** A part of a stream. The first read skips to it, since in a compressed file that takes time. */
final class SliceStream extends BulkInputStream {
    private final InputStream whole;
    private long toSkip;
    private long left;

    SliceStream(InputStream whole, long offset, long length) {
        this.whole = whole;
        this.toSkip = offset;
        this.left = length;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (length == 0) {
            return 0;
        }
        if (left == 0) {
            return -1;
        }
        whole.skipNBytes(toSkip);
        toSkip = 0;
        int count = whole.read(into, offset, (int) Math.min(length, left));
        if (count < 0) {
            throw new EOFException("An asset ended " + left + " bytes early.");
        }
        left -= count;
        return count;
    }

    @Override
    public void close() throws IOException {
        whole.close();
    }
}
