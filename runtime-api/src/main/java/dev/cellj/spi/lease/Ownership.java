package dev.cellj.spi.lease;

import dev.cellj.spi.peer.Peer;

/** Who may run a cell. */
public sealed interface Ownership {
    /** This node, for the given epoch. */
    record Ours(Epoch epoch) implements Ownership {}

    /** Another live node, which has the cell or is better placed to take it. */
    record Elsewhere(Peer peer) implements Ownership {}
}
