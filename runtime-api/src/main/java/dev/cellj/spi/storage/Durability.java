package dev.cellj.spi.storage;

import dev.cellj.spi.lease.Lease;

/** A lease and a storage that match. One extension supplies both, since safety rests on the pair. */
public interface Durability extends AutoCloseable {
    Lease lease();

    CellStorage storage();

    /** A clean stop, once every stream is closed: folds and seals the log, then gives up ownership. */
    @Override
    void close();
}
