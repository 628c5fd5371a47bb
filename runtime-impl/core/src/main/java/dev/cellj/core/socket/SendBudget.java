package dev.cellj.core.socket;

import java.util.concurrent.atomic.LongAdder;

/** Bounds what may wait in send queues: for each socket, and more tightly for each once the node's share is used up. */
public final class SendBudget {
    /** What a frame costs besides its payload, so that empty messages count too. */
    static final int FRAME_OVERHEAD_BYTES = 64;

    private static final int ALWAYS_ALLOWED_BYTES = 64 << 10;

    private final long socketBytes;
    private final long nodeBytes;
    private final LongAdder queued = new LongAdder();

    public SendBudget(long socketBytes, long nodeBytes) {
        this.socketBytes = socketBytes;
        this.nodeBytes = nodeBytes;
    }

    /** Whether a socket with that much queued may queue another message, of any size. */
    boolean allowsMore(long socketQueuedBytes) {
        return socketQueuedBytes < socketBytes
                && (socketQueuedBytes < ALWAYS_ALLOWED_BYTES || queued.sum() < nodeBytes);
    }

    void add(long bytes) {
        queued.add(bytes);
    }
}
