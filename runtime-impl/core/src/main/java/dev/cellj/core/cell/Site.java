package dev.cellj.core.cell;

import dev.cellj.core.socket.Room;
import dev.cellj.core.turn.Output;
import dev.cellj.core.turn.Turns;
import dev.cellj.spi.CellKey;
import java.util.function.LongConsumer;

/** Where one activation stands: on the node, as a cell, or under a parent, as a facet. */
interface Site {
    CellKey key();

    /** May block. */
    Tenure acquire(Runnable onLost);

    /** The activation has its tenure. Throws if it cannot stay in memory. */
    default void acquired(Activation activation) {}

    /** Its database is ready for use. */
    default void opened() {}

    /** Its database could not be opened, for a reason that may pass. True if the last attempt failed too. */
    default boolean failedToOpen(String message) {
        return false;
    }

    /** The cell is leaving this node, or has left. Must not block. */
    default void leaving() {}

    /** Whether the cell that this is a facet of is leaving this node. */
    default boolean isParentLeaving() {
        return false;
    }

    /** Takes an output that has passed the activation's own gate. */
    void release(Output output);

    /** Who hears of the activation's wake times. */
    LongConsumer wakeListener(Turns turns);

    /** The cell stores nothing, and so has no wake time. */
    default void forgetWake() {}

    /** The hibernatable sockets. Called in a turn. */
    Room room();

    /** The activation has just ended. Must not block. */
    void ended(Activation activation);

    /** The activation is closing, and no later one has opened. */
    void closing(boolean keepSockets);
}
