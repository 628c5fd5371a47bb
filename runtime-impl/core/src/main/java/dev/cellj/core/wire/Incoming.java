package dev.cellj.core.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/** A message that is being read. One that is malformed throws a runtime exception, and allocates no more than its size. */
public final class Incoming {
    private final ByteBuffer buffer;
    private final Tag tag;

    public Incoming(byte[] message) {
        buffer = ByteBuffer.wrap(message);
        tag = Tag.of(buffer.get());
    }

    public Tag tag() {
        return tag;
    }

    public boolean flag() {
        return buffer.get() != 0;
    }

    public int integer() {
        return buffer.getInt();
    }

    public long number() {
        return buffer.getLong();
    }

    public byte[] bytes() {
        int length = integer();
        int start = skip(length);
        return Arrays.copyOfRange(buffer.array(), start, start + length);
    }

    public String text() {
        int length = integer();
        return new String(buffer.array(), skip(length), length, UTF_8);
    }

    public <T> List<T> list(Supplier<T> reader) {
        List<T> values = new ArrayList<>();
        for (int left = integer(); left > 0; left--) {
            values.add(reader.get());
        }
        return values;
    }

    /** What to throw if the tag has no meaning at this point. */
    public CellJException unexpected() {
        return new CellJException(ErrorCode.UNSUPPORTED, "Another node sent " + tag + " where it has no meaning.");
    }

    ByteBuffer rest() {
        return buffer;
    }

    byte[] copyOfRest() {
        return Arrays.copyOfRange(buffer.array(), buffer.position(), buffer.limit());
    }

    private int skip(int length) {
        int start = Objects.checkFromIndexSize(buffer.position(), length, buffer.limit());
        buffer.position(start + length);
        return start;
    }
}
