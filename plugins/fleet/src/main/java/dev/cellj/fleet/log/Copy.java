package dev.cellj.fleet.log;

import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * One member's copy of a log, for one log epoch. It takes parcels: batches, numbered from 1, whose content is a run of
 * the log's own batches.
 */
interface Copy extends AutoCloseable {
    /**
     * Returns once the parcel is on the member's disk. After a failure the copy takes no more.
     *
     * @param dropThrough the last parcel whose batches the bucket has
     */
    void append(ByteBuffer parcel, long dropThrough) throws IOException;

    /** Takes no more parcels, and keeps those that it has. */
    @Override
    void close();

    /** Names a copy. */
    record Name(String leader, long logId, long epoch) {}
}
