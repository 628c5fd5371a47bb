package dev.cellj.spi.lease;

import dev.cellj.spi.CellKey;

/** The port that gives each cell one owner. Implementations are thread-safe. */
public interface Lease {
    /**
     * Takes the cell unless a live node has it. May block. On one node, calls about one cell never overlap.
     *
     * @param onLost runs once, on any thread, if ownership ends other than by {@link #release}
     */
    Ownership acquire(CellKey cell, Runnable onLost);

    /** Whether this node's ownership still holds. Asked before every output, so it neither blocks nor does I/O. */
    boolean isHeld();

    /** Says that the cell has left memory, and that its streams are closed. The node may stay its owner. May block. */
    void release(CellKey cell);
}
