package dev.cellj.spi.page;

/**
 * LTX's checksum of a whole database: the XOR of its pages' checksums, so a commit updates it from the changed pages
 * alone.
 */
public final class DatabaseChecksum {
    /** The checksum of no pages. Its one bit is set in every checksum, which keeps 0 free to mean "none". */
    public static final long EMPTY = 1L << 63;

    private static final int LOCK_BYTE_OFFSET = 0x4000_0000;

    private DatabaseChecksum() {}

    /** The checksum with the page added or, if it already counts, taken out. */
    public static long toggle(long checksum, int pageNumber, byte[] page) {
        Crc64 crc = new Crc64();
        for (int shift = 24; shift >= 0; shift -= 8) {
            crc.update(pageNumber >>> shift);
        }
        crc.update(page, 0, page.length);
        return EMPTY | (checksum ^ crc.getValue());
    }

    /** The page that SQLite keeps for locking. It is never stored or checksummed. */
    public static int lockPage(int pageSize) {
        return LOCK_BYTE_OFFSET / pageSize + 1;
    }
}
