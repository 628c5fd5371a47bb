package dev.cellj.core.cell;

import dev.cellj.core.route.NotHereException;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.lease.Epoch;
import dev.cellj.spi.lease.Lease;
import dev.cellj.spi.lease.Ownership;
import dev.cellj.spi.peer.Peer;

/** The right to write one stream, until it is closed. */
record Tenure(Epoch epoch, Runnable release) implements AutoCloseable {
    /** A cell's own lease. May block. */
    static Tenure acquire(Lease lease, CellKey key, Runnable onLost) {
        return switch (lease.acquire(key, onLost)) {
            case Ownership.Ours(Epoch epoch) -> new Tenure(epoch, () -> lease.release(key));
            case Ownership.Elsewhere(Peer peer) -> throw new NotHereException(key, peer);
        };
    }

    @Override
    public void close() {
        release.run();
    }
}
