package dev.cellj.spi.page;

/**
 * One state of a cell's database.
 *
 * @param txid counts commits; 0 is the database before the first
 * @param checksum the {@link DatabaseChecksum} of its pages
 */
public record Position(long txid, long checksum) {
    /** A database with no pages. */
    public static final Position EMPTY = new Position(0, DatabaseChecksum.EMPTY);
}
