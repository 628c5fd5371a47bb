package dev.cellj.server;

import java.io.IOException;
import java.nio.ByteBuffer;

/** Gathers outgoing frames into as few writes as it can. For one thread. */
final class FrameBatch {
    private static final int HEADER_LIMIT_BYTES = 10;
    private static final int LAST_FRAGMENT = 0x80;

    private final Wire wire;
    private ByteBuffer buffer = ByteBuffer.allocate(0);

    FrameBatch(Wire wire) {
        this.wire = wire;
    }

    /** The header shares its write with the payload or, to spare copying a large one, with its start. */
    void add(int opcode, byte[] payload) throws IOException {
        int copied = Math.min(payload.length, Wire.STEP_BYTES - HEADER_LIMIT_BYTES);
        makeRoom(HEADER_LIMIT_BYTES + copied);
        buffer.put((byte) (LAST_FRAGMENT | opcode));
        if (payload.length < 126) {
            buffer.put((byte) payload.length);
        } else if (payload.length <= Character.MAX_VALUE) {
            buffer.put((byte) 126).putChar((char) payload.length);
        } else {
            buffer.put((byte) 127).putLong(payload.length);
        }
        buffer.put(payload, 0, copied);
        for (int done = copied; done < payload.length; done += Wire.STEP_BYTES) {
            flush();
            wire.write(payload, done, Math.min(Wire.STEP_BYTES, payload.length - done));
        }
    }

    void flush() throws IOException {
        if (buffer.position() > 0) {
            wire.write(buffer.array(), 0, buffer.position());
            buffer.clear();
        }
    }

    private void makeRoom(int countBytes) throws IOException {
        if (buffer.position() + countBytes > Wire.STEP_BYTES) {
            flush();
        }
        if (buffer.remaining() < countBytes) {
            int capacity = Math.clamp(4L * buffer.capacity(), buffer.position() + countBytes, Wire.STEP_BYTES);
            buffer = ByteBuffer.allocate(capacity).put(buffer.flip());
        }
    }
}
