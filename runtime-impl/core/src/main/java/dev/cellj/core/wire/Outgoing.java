package dev.cellj.core.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.spi.peer.Exchange;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** A message that is being written, for an {@link Incoming} to read field by field. */
public final class Outgoing {
    private static final int USUAL_BYTES = 192;

    private ByteBuffer buffer = ByteBuffer.allocate(USUAL_BYTES);

    public Outgoing(Tag tag) {
        buffer.put(tag.code());
    }

    /** A message that has nothing after its tag but the first {@code length} bytes of the content. */
    static byte[] of(Tag tag, byte[] content, int length) {
        return ByteBuffer.allocate(1 + length)
                .put(tag.code())
                .put(content, 0, length)
                .array();
    }

    public Outgoing flag(boolean value) {
        room(1).put((byte) (value ? 1 : 0));
        return this;
    }

    public Outgoing integer(int value) {
        room(Integer.BYTES).putInt(value);
        return this;
    }

    public Outgoing number(long value) {
        room(Long.BYTES).putLong(value);
        return this;
    }

    public Outgoing bytes(byte[] value) {
        room((long) Integer.BYTES + value.length).putInt(value.length).put(value);
        return this;
    }

    public Outgoing text(String value) {
        return bytes(value.getBytes(UTF_8));
    }

    public <T> Outgoing list(List<T> values, Consumer<T> writer) {
        integer(values.size());
        values.forEach(writer);
        return this;
    }

    public byte[] toBytes() {
        return Arrays.copyOf(buffer.array(), buffer.position());
    }

    private ByteBuffer room(long wanted) {
        if (buffer.remaining() < wanted) {
            long needed = buffer.position() + wanted;
            if (needed > Exchange.MESSAGE_LIMIT_BYTES) {
                throw new CellJException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "A message to another node takes over %d bytes. Stream it through fetch."
                                .formatted(Exchange.MESSAGE_LIMIT_BYTES));
            }
            int capacity = Math.clamp(2L * buffer.capacity(), (int) needed, Exchange.MESSAGE_LIMIT_BYTES);
            buffer = ByteBuffer.allocate(capacity).put(buffer.flip());
        }
        return buffer;
    }
}
