package dev.cellj.ltx.chain;

import dev.cellj.ltx.codec.CorruptLtxException;
import dev.cellj.spi.lease.Epoch;
import java.util.Collection;

/**
 * What a listing tells of one LTX file.
 *
 * @param key its object key or path, by which it is opened and named in errors
 * @param level 0 for captured commits, 1 to 8 for merges, {@link #SNAPSHOT_LEVEL} for snapshots
 */
public record LtxFile(String key, Epoch epoch, int level, long minTxid, long maxTxid, long sizeBytes) {
    /** The level of the snapshots from which a restore starts. */
    public static final int SNAPSHOT_LEVEL = 9;

    /** TXIDs count from 1, and the range includes both ends. */
    public LtxFile {
        if (minTxid < 1 || maxTxid < minTxid) {
            throw new CorruptLtxException(key, "its name gives no range of TXIDs");
        }
    }

    /** The room that the files take together. */
    public static long totalBytes(Collection<LtxFile> files) {
        return files.stream().mapToLong(LtxFile::sizeBytes).sum();
    }

    /** Whether the file holds the whole database, at whatever level. */
    public boolean isSnapshot() {
        return minTxid == 1;
    }

    /** Whether applying the file to the database at that TXID takes it further. They may overlap. */
    public boolean continues(long txid) {
        return minTxid - 1 <= txid && maxTxid > txid;
    }
}
