package dev.cellj.spi;

import java.io.IOException;
import java.io.InputStream;

/** A stream that is written in terms of arrays, and reads a single byte as an array of one. */
public abstract class BulkInputStream extends InputStream {
    protected BulkInputStream() {}

    @Override
    public final int read() throws IOException {
        byte[] one = new byte[1];
        return readNBytes(one, 0, 1) == 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public abstract int read(byte[] into, int offset, int length) throws IOException;
}
