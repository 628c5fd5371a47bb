package dev.cellj.spi.page;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.zip.Checksum;

/** CRC-64/GO-ISO, which LTX prescribes and the JDK lacks. Not thread-safe. */
public final class Crc64 implements Checksum {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private long state = -1;

    @Override
    public void update(int b) {
        // The polynomial, x^64 + x^4 + x^3 + x + 1, is so sparse that shifts beat a table.
        long low = (state ^ b) << 56;
        state = (state >>> 8) ^ timesPolynomial(low);
    }

    @Override
    public void update(byte[] bytes, int offset, int length) {
        int at = offset;
        int end = offset + length;
        long crc = state;
        for (; at + Long.BYTES <= end; at += Long.BYTES) {
            long word = crc ^ (long) LONGS.get(bytes, at);
            // The bits that the product would shift out of the word are reduced first.
            crc = timesPolynomial(word ^ (word << 63) ^ (word << 61) ^ (word << 60));
        }
        state = crc;
        for (; at < end; at++) {
            update(bytes[at]);
        }
    }

    @Override
    public long getValue() {
        return ~state;
    }

    @Override
    public void reset() {
        state = -1;
    }

    private static long timesPolynomial(long bits) {
        return bits ^ (bits >>> 1) ^ (bits >>> 3) ^ (bits >>> 4);
    }
}
