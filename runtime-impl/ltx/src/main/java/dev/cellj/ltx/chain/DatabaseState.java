package dev.cellj.ltx.chain;

import dev.cellj.ltx.codec.LtxHeader;
import dev.cellj.spi.page.Position;

/** The position and shape of the database that a chain gives. */
public record DatabaseState(Position position, int pageSize, int pageCount) {
    static DatabaseState after(LtxHeader header, long checksum) {
        return new DatabaseState(new Position(header.maxTxid(), checksum), header.pageSize(), header.pageCount());
    }

    /** The length of its SQLite file. */
    public long sizeBytes() {
        return (long) pageSize * pageCount;
    }
}
