package dev.cellj.d1;

import dev.cellj.spi.binding.Conversions;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Objects;

/** Values on a stream, each after its length. */
record Frames(Conversions conversions) {
    void write(Object value, OutputStream out) throws IOException {
        byte[] encoded = conversions.encode(value);
        out.write(ByteBuffer.allocate(Integer.BYTES + encoded.length)
                .putInt(encoded.length)
                .put(encoded)
                .array());
    }

    <T> T read(Class<T> type, InputStream in) throws IOException {
        DataInputStream data = new DataInputStream(in);
        byte[] encoded = new byte[data.readInt()];
        data.readFully(encoded);
        return type.cast(Objects.requireNonNull(conversions.decode(encoded, type)));
    }
}
