package dev.cellj.core.socket;

import dev.cellj.spi.socket.Frame;
import dev.cellj.spi.socket.SocketEnd;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * What one socket has yet to send. A message is counted when it is sent, and queued when it has passed the output
 * gate, so the bound covers both waits. The link is called with no lock held.
 */
final class Outbox {
    private final SendBudget budget;

    // All guarded by this.
    private final Queue<Frame> frames = new ArrayDeque<>(1);
    private SocketEnd.@Nullable Link link;
    private long countedBytes;
    private long payloadBytes;
    private boolean writerAsleep;
    private boolean closeQueued;
    private boolean discarded;

    Outbox(SendBudget budget) {
        this.budget = budget;
    }

    /** False if there is a link already, or the outbox was discarded. */
    synchronized boolean connect(SocketEnd.Link given) {
        if (link != null || discarded) {
            return false;
        }
        link = given;
        return true;
    }

    synchronized boolean isConnected() {
        return link != null;
    }

    /** Counts the message, unless the queue is at its bound. */
    synchronized boolean reserve(Frame.Data message) {
        if (!budget.allowsMore(countedBytes)) {
            return false;
        }
        count(message, 1);
        return true;
    }

    /** Forgets a reserved message that will not be queued. */
    synchronized void unreserve(Frame.Data message) {
        count(message, -1);
    }

    /** Queues a reserved message, or the close. */
    void add(Frame frame) {
        SocketEnd.Link sleeper;
        synchronized (this) {
            if (closeQueued || discarded) {
                count(frame, -1);
                return;
            }
            closeQueued = frame instanceof Frame.Close;
            frames.add(frame);
            sleeper = writerAsleep ? link : null;
            writerAsleep = false;
        }
        if (sleeper != null) {
            sleeper.wake();
        }
    }

    synchronized @Nullable Frame poll() {
        Frame frame = frames.poll();
        writerAsleep = frame == null;
        count(frame, -1);
        return frame;
    }

    synchronized long payloadBytes() {
        return payloadBytes;
    }

    /** Drops all that is queued or will be, and returns the link, if there is one. */
    synchronized SocketEnd.@Nullable Link discard() {
        budget.add(-countedBytes);
        countedBytes = 0;
        payloadBytes = 0;
        discarded = true;
        frames.clear();
        return link;
    }

    private void count(@Nullable Frame frame, int sign) {
        if (frame instanceof Frame.Data message && !discarded) {
            long cost = sign * ((long) message.payload().length + SendBudget.FRAME_OVERHEAD_BYTES);
            countedBytes += cost;
            payloadBytes += sign * (long) message.payload().length;
            budget.add(cost);
        }
    }
}
