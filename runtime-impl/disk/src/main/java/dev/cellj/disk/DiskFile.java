package dev.cellj.disk;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/** An open file, which threads may share. It stays usable if it is renamed or deleted. */
public interface DiskFile extends Closeable {
    /** Fills the buffer from the position, and returns the number of bytes read: fewer only at the file's end. */
    int read(long position, ByteBuffer into) throws IOException;

    /** Writes all that remains in the buffer. A gap left before the position reads as zeros. */
    void write(long position, ByteBuffer bytes) throws IOException;

    long size() throws IOException;

    /**
     * Makes the bytes and the size durable. After a failure the unsynced bytes may be lost for good, even though reads
     * show them and a second sync succeeds.
     */
    void sync() throws IOException;

    /** An unbuffered stream of up to {@code length} bytes from the offset. Closing it closes this file. */
    default InputStream reader(long offset, long length) {
        return new FileRangeStream(this, offset, length);
    }

    /** An unbuffered stream that writes from the offset. Closing it leaves this file open, to be synced. */
    default OutputStream writer(long offset) {
        return new OutputStream() {
            private long position = offset;

            @Override
            public void write(int b) throws IOException {
                write(new byte[] {(byte) b});
            }

            @Override
            public void write(byte[] bytes, int from, int length) throws IOException {
                DiskFile.this.write(position, ByteBuffer.wrap(bytes, from, length));
                position += length;
            }
        };
    }
}
