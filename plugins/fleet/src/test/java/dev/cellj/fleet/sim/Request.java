package dev.cellj.fleet.sim;

import dev.cellj.spi.CellKey;
import dev.cellj.spi.lease.Epoch;
import java.util.concurrent.CompletableFuture;

/**
 * One call to a cell. It is carried out at most once.
 *
 * @param key the cell, or a facet of it
 * @param beganNanos the true time at which it was sent
 * @param answer completes only if the caller gets one
 */
record Request(int number, Kind kind, CellKey key, long beganNanos, CompletableFuture<Answer> answer) {
    enum Kind {
        INCREMENT,
        /** Changes so many pages that it is staged. */
        LARGE_INCREMENT,
        SET_ALARM,
        READ,
        DELETE,
        EVICT,
        /** Runs the alarm if it is due. */
        WAKE
    }

    record Answer(Epoch epoch, Contents contents) {}

    @Override
    public String toString() {
        return "#" + number + " " + kind + " " + key;
    }
}
