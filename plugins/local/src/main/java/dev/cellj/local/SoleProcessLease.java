package dev.cellj.local;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.disk.FolderLock;
import dev.cellj.log.LogStorage;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.lease.Lease;
import dev.cellj.spi.lease.Ownership;
import java.io.IOException;

/** Whoever holds the folder's lock owns all its cells. There is never a writer to fence, so epochs stay as they are. */
record SoleProcessLease(FolderLock lock, LogStorage storage) implements Lease {
    @Override
    public Ownership acquire(CellKey cell, Runnable onLost) {
        if (!isHeld()) {
            throw new CellJException(ErrorCode.UNAVAILABLE, "Cell " + cell + " cannot open: the node has stopped.");
        }
        try {
            return new Ownership.Ours(storage.newestEpoch(cell));
        } catch (IOException e) {
            throw new CellJException(ErrorCode.UNAVAILABLE, "The files of cell " + cell + " cannot be listed: " + e, e);
        }
    }

    @Override
    public boolean isHeld() {
        return lock.isHeld();
    }

    @Override
    public void release(CellKey cell) {}
}
