package dev.cellj.log.journal;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * Where the node log's {@linkplain Batch batches} are kept until they are folded: on a disk, in a bucket or on other
 * nodes. Called by one thread at a time, which is never a Worker's.
 */
public interface Journal {
    /** Starts an empty log. */
    JournalWriter begin() throws IOException;

    /** The incarnations that nobody writes to any more, and that are not yet sealed and gone. */
    List<Incarnation> dead() throws IOException;

    /**
     * Closes a dead log to further acknowledgements, then hands over its batches in order: each one that was proved and
     * not dropped, perhaps some that were never proved, and none that was dropped.
     *
     * @throws IOException if a batch that was proved is missing or damaged
     */
    void replay(Incarnation dead, BatchSink sink) throws IOException;

    /**
     * Durably ends a log whose proved batches are all folded, so that it never yields a batch again, and deletes
     * everything in its folder. May be repeated.
     */
    void seal(Incarnation dead) throws IOException;

    /** Takes batches one at a time. */
    @FunctionalInterface
    interface BatchSink {
        /** Takes one whole, {@linkplain Batch#isIntact intact} batch, lent for this call only. */
        void accept(ByteBuffer batch) throws IOException;
    }
}
