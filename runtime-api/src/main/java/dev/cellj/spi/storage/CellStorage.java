package dev.cellj.spi.storage;

import dev.cellj.spi.CellKey;
import dev.cellj.spi.lease.Epoch;
import java.io.IOException;

/** The port that makes commits durable and restores them. Implementations are thread-safe. */
public interface CellStorage {
    /**
     * Opens a cell that this node owns and that has no open stream. May block. The stream starts from a durable state
     * that has every commit ever proved; a cell that was never written starts empty and costs no storage.
     */
    CellStream open(CellKey cell, Epoch epoch, ProofListener listener) throws IOException;
}
