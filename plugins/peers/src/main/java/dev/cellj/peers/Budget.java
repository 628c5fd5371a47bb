package dev.cellj.peers;

import java.util.concurrent.atomic.AtomicLong;

/**
 * The memory of one direction of a connection. Its last quarter is kept for small messages that join no backlog, so
 * that slow readers of streams starve neither calls nor the log. Thread-safe.
 */
final class Budget {
    /** Charged beside a message's bytes, so that empty ones are bounded too. */
    private static final int OVERHEAD_BYTES = 128;

    private final long limitBytes;
    private final AtomicLong usedBytes = new AtomicLong();

    Budget(long limitBytes) {
        this.limitBytes = limitBytes;
    }

    static int cost(int messageBytes) {
        return messageBytes + OVERHEAD_BYTES;
    }

    /** False, and nothing is taken, if there is no room. */
    boolean take(int messageBytes) {
        return take(messageBytes, false);
    }

    boolean take(int messageBytes, boolean joinsBacklog) {
        long limit = messageBytes > Frame.PIECE_BYTES || joinsBacklog ? limitBytes - limitBytes / 4 : limitBytes;
        if (usedBytes.addAndGet(cost(messageBytes)) <= limit) {
            return true;
        }
        release(messageBytes);
        return false;
    }

    void release(int messageBytes) {
        usedBytes.addAndGet(-cost(messageBytes));
    }
}
