package dev.cellj.harness;

import dev.cellj.api.Body;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.SplittableRandom;

/** Content for tests. */
public final class Bytes {
    private Bytes() {}

    /** The same for the same length. */
    public static byte[] random(int length) {
        byte[] bytes = new byte[length];
        new SplittableRandom(length).nextBytes(bytes);
        return bytes;
    }

    /** A body whose length is not known in advance. */
    public static Body streamed(byte[] bytes) {
        return Body.of(new ByteArrayInputStream(bytes));
    }

    /** A body that breaks off after so many bytes. */
    public static Body breakingAfter(int length) {
        return Body.streaming(out -> {
            out.write(new byte[length]);
            throw new IOException("The client has gone.");
        });
    }
}
