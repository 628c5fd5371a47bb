package dev.cellj.isolates;

import dev.cellj.isolates.Message.Frame;
import dev.cellj.values.Values;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.ProtocolException;
import java.util.Objects;

/** Frames on a stream: a length of four bytes, then CBOR, which names no class to load. */
final class Frames {
    /** Room for the most headers and printed lines, and for the frame around them. */
    private static final int VALUE_LIMIT = Payloads.VALUE_LIMIT + Message.Finished.LOG_LIMIT_CHARS + 100;

    private static final Values VALUES = new Values();

    private Frames() {}

    static void write(Frame frame, DataOutputStream out) throws IOException {
        byte[] cbor = VALUES.encode(frame);
        out.writeInt(cbor.length);
        out.write(cbor);
        out.flush();
    }

    /** Throws {@link java.io.EOFException} at the end, and {@link ProtocolException} for what is no frame. */
    static Frame read(DataInputStream in, int limitBytes) throws IOException {
        int length = in.readInt();
        if (length < 0 || length > limitBytes) {
            throw new ProtocolException("a message of " + length + " bytes, when the limit is " + limitBytes);
        }
        byte[] cbor = new byte[length];
        in.readFully(cbor);
        try {
            if (VALUES.count(cbor) > VALUE_LIMIT) {
                throw new ProtocolException("a message of over " + VALUE_LIMIT + " values");
            }
            return (Frame) Objects.requireNonNull(VALUES.decode(cbor, Frame.class));
        } catch (RuntimeException e) {
            throw new ProtocolException("a malformed message");
        }
    }
}
