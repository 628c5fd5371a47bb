package dev.cellj.disk;

import dev.cellj.spi.BulkInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Reads part of a file, and closes the file with itself. */
final class FileRangeStream extends BulkInputStream {
    private final DiskFile file;
    private long position;
    private long remaining;

    FileRangeStream(DiskFile file, long offset, long length) {
        this.file = file;
        this.position = offset;
        this.remaining = length;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (length == 0) {
            return 0;
        }
        int count = file.read(position, ByteBuffer.wrap(into, offset, (int) Math.min(length, remaining)));
        position += count;
        remaining -= count;
        return count == 0 ? -1 : count;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
