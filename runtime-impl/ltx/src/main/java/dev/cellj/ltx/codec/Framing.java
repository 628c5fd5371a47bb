package dev.cellj.ltx.codec;

import dev.cellj.spi.page.Crc64;
import dev.cellj.spi.page.DatabaseChecksum;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** How pages are framed and indexed between a file's header and its trailer. */
final class Framing {
    /** A page number and flags. All zero, they end the pages. */
    static final int PAGE_HEADER_BYTES = Integer.BYTES + Short.BYTES;

    static final short LZ4_FRAME = 0;
    static final short LZ4_BLOCK = 1;

    private static final int MAX_VARINT_BYTES = 10;

    private Framing() {}

    /** A page's entry in the index. */
    static byte[] indexEntry(int pageNumber, long offset, long length) {
        ByteBuffer entry = ByteBuffer.allocate(3 * MAX_VARINT_BYTES);
        putVarint(entry, pageNumber);
        putVarint(entry, offset);
        putVarint(entry, length);
        return Arrays.copyOf(entry.array(), entry.position());
    }

    /** What follows the entries: a zero byte, then the index's length up to and including that byte. */
    static byte[] indexEnd(long entryBytes) {
        return ByteBuffer.allocate(1 + Long.BYTES)
                .put((byte) 0)
                .putLong(entryBytes + 1)
                .array();
    }

    static long fileChecksum(Crc64 crc) {
        return DatabaseChecksum.EMPTY | crc.getValue();
    }

    private static void putVarint(ByteBuffer out, long value) {
        long rest = value;
        for (; rest >= 0x80; rest >>>= 7) {
            out.put((byte) (rest | 0x80));
        }
        out.put((byte) rest);
    }
}
