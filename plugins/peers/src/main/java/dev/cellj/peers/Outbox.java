package dev.cellj.peers;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * What a connection has yet to write. Any thread adds to it; the one writer takes as much as fits its buffer, so that
 * many senders share a system call. Openings leave in order, and take turns with the other exchanges piece by piece.
 * It calls nothing while it holds its lock.
 */
final class Outbox {
    /** A buffer with this much room can take any frame, and a close after it. */
    static final int FRAME_ROOM_BYTES = 2 * Frame.HEADER_BYTES + 1 + Frame.SERVICE_LIMIT_BYTES + Frame.PIECE_BYTES;

    private final Budget budget;
    private final Queue<Signal> signals = new ArrayDeque<>();
    private final Queue<Lane> openings = new ArrayDeque<>();
    private final Queue<Lane> turns = new ArrayDeque<>();
    private boolean finishing;
    private boolean stopped;

    Outbox(Budget budget) {
        this.budget = budget;
    }

    /** What one exchange has yet to write. Guarded by the outbox. */
    static final class Lane {
        final long id;
        private final Queue<byte[]> messages = new ArrayDeque<>(2);
        /** Set until the writer has taken all of the opening. */
        private byte @Nullable [] service;

        private int offset;
        private boolean closing;
        private boolean inLine;

        Lane(long id) {
            this.id = id;
        }
    }

    private record Signal(Frame frame, long id, int value) {}

    /** False if there is no room. */
    synchronized boolean open(Lane lane, byte[] service, byte[] opening) {
        if (!budget.take(opening.length)) {
            return false;
        }
        lane.service = service;
        lane.messages.add(opening);
        lineUp(lane, openings);
        return true;
    }

    /** False if there is no room. */
    synchronized boolean add(Lane lane, byte[] message) {
        if (!budget.take(message.length)) {
            return false;
        }
        lane.messages.add(message);
        lineUp(lane, turns);
        return true;
    }

    /** Queues a close behind the lane's messages. */
    synchronized void close(Lane lane) {
        lane.closing = true;
        lineUp(lane, turns);
    }

    /** Drops what the lane holds. True if its opening has not left, and so never will. */
    synchronized boolean withdraw(Lane lane) {
        for (byte[] message = lane.messages.poll(); message != null; message = lane.messages.poll()) {
            budget.release(message.length);
        }
        return lane.service != null;
    }

    /** Queues a frame that has no content, ahead of all messages. */
    synchronized void signal(Frame frame, long id, int value) {
        signals.add(new Signal(frame, id, value));
        notifyAll();
    }

    synchronized int signalCount() {
        return signals.size();
    }

    /** Lets the writer go once it has taken everything. */
    synchronized void finish() {
        finishing = true;
        notifyAll();
    }

    /** From now on the writer takes nothing. */
    synchronized void stop() {
        stopped = true;
        notifyAll();
    }

    /** Waits for something to write. False if there will be no more. */
    synchronized boolean await() throws InterruptedException {
        while (isEmpty() && !finishing && !stopped) {
            wait();
        }
        return !stopped && !isEmpty();
    }

    /** Adds frames to the buffer until it is full or there are no more. */
    synchronized void fill(ByteBuffer buffer) {
        while (!stopped && !isEmpty() && buffer.remaining() >= 2 * FRAME_ROOM_BYTES) {
            Signal signal = signals.poll();
            if (signal != null) {
                signal.frame().put(buffer, signal.id(), signal.value());
                continue;
            }
            // Turns go first, so that a close makes room at the peer before the opening that counts on it.
            Lane next = turns.poll();
            if (next != null) {
                putPiece(next, buffer);
                endTurn(next, buffer);
            }
            Lane opening = openings.peek();
            if (opening != null) {
                putPiece(opening, buffer);
                if (opening.service == null || opening.messages.isEmpty()) {
                    endTurn(openings.remove(), buffer);
                }
            }
        }
    }

    private boolean isEmpty() {
        return signals.isEmpty() && openings.isEmpty() && turns.isEmpty();
    }

    private void lineUp(Lane lane, Queue<Lane> line) {
        if (!lane.inLine) {
            lane.inLine = true;
            line.add(lane);
            notifyAll();
        }
    }

    private void putPiece(Lane lane, ByteBuffer buffer) {
        byte[] message = lane.messages.peek();
        if (message == null) {
            return;
        }
        int length = Math.min(Frame.PIECE_BYTES, message.length - lane.offset);
        if (lane.offset > 0) {
            Frame.MORE.put(buffer, lane.id, length);
        } else if (lane.service != null) {
            Frame.OPEN.put(buffer, lane.id, message.length);
            buffer.put((byte) lane.service.length).put(lane.service);
        } else {
            Frame.MESSAGE.put(buffer, lane.id, message.length);
        }
        buffer.put(message, lane.offset, length);
        lane.offset += length;
        if (lane.offset == message.length) {
            lane.messages.remove();
            lane.offset = 0;
            lane.service = null;
            budget.release(message.length);
        }
    }

    private void endTurn(Lane lane, ByteBuffer buffer) {
        lane.inLine = !lane.messages.isEmpty();
        if (lane.inLine) {
            turns.add(lane);
        } else if (lane.closing) {
            Frame.CLOSE.put(buffer, lane.id, 0);
        }
    }
}
