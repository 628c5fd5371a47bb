package dev.cellj.sandbox.metering;

import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;

/** Charges for the bytes that the JDK takes from a stream. */
public final class InputGuards {
    private InputGuards() {}

    @Guard(on = InputStream.class, methods = "readAllBytes", instead = true)
    public static byte[] readAllBytes(InputStream in) throws IOException {
        return in.readNBytes(readable(in, Integer.MAX_VALUE));
    }

    /** Allows one byte more than fits, so that the charge for the result ends the code. */
    @Guard(on = InputStream.class, methods = "readNBytes")
    public static int readable(InputStream in, int length) {
        return Math.min(length, Math.clamp(Tally.current().bytesLeft(), 0, Integer.MAX_VALUE - 1) + 1);
    }

    @Guard(on = ByteArrayOutputStream.class, methods = "writeTo")
    public static void writeTo(ByteArrayOutputStream source) {
        Tally.current().allocate(source.size());
    }

    /** A reader decodes on the clock, which stops only while the stream beneath it may wait. */
    @Guard(on = InputStreamReader.class, methods = "new")
    public static InputStream decoded(InputStream source) {
        return new FilterInputStream(source) {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                Tally tally = Tally.current();
                tally.pauseUnlessInMemory(source);
                int count = source.read(buffer, offset, length);
                tally.allocate(count);
                return count;
            }
        };
    }
}
