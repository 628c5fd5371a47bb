package dev.cellj.values;

import java.io.ByteArrayOutputStream;

/** Output that stops its writer at a limit, before the memory is spent. */
final class BoundedBytes extends ByteArrayOutputStream {
    private final int limitBytes;

    BoundedBytes(int limitBytes) {
        super(0);
        this.limitBytes = limitBytes;
    }

    void requireRoom(long bytes) {
        if (count + bytes > limitBytes) {
            throw Refusal.overLimit("takes the whole past its limit of " + (limitBytes >> 20) + " MiB. Split it up");
        }
    }

    @Override
    public synchronized void write(int b) {
        requireRoom(1);
        super.write(b);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        requireRoom(length);
        super.write(bytes, offset, length);
    }

    /** The content. A small value arrives in one write, fills the buffer exactly, and needs no copy. */
    byte[] finish() {
        return count == buf.length ? buf : toByteArray();
    }
}
