package dev.cellj.core.forward;

import dev.cellj.core.turn.NotStartedException;
import dev.cellj.spi.peer.Peer;
import org.jspecify.annotations.Nullable;

/**
 * Errands for one cell that are sent to one node without waiting for each other. Once one of them has been turned
 * away, or lost on the way, no other starts, so none overtakes it while it is sent again.
 */
final class Run {
    final long id;

    /** Null for this node. */
    final @Nullable Peer peer;

    volatile boolean broken;

    /** How many errands have been sent to the peer. Used only by the thread that is sending for the lane. */
    long forwarded;

    Run(long id, @Nullable Peer peer) {
        this.id = id;
        this.peer = peer;
    }

    static void refuseIf(boolean broken) {
        if (broken) {
            throw new NotStartedException("An earlier call to the cell was turned away.");
        }
    }
}
