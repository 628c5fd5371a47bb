package dev.cellj.server;

import java.util.Arrays;
import java.util.concurrent.Semaphore;

/**
 * One socket's incoming message. It grows with the bytes that arrive, not with those that are announced, and once it is
 * large it draws on a budget that all sockets share. For one thread.
 */
final class Assembly {
    /** A message up to this size needs nothing from the budget, so large ones cannot keep small ones out. */
    private static final int FREE_BYTES = 8 << 10;

    private static final byte[] EMPTY = {};

    private final Semaphore budgetBytes;
    private byte[] bytes = EMPTY;
    private int size;
    private int drawnBytes;

    Assembly(Semaphore budgetBytes) {
        this.budgetBytes = budgetBytes;
    }

    int size() {
        return size;
    }

    boolean drawsOnBudget() {
        return drawnBytes > 0;
    }

    /** Adds {@code count} to the size, and returns the array to put them in. It need never hold more than the ceiling. */
    byte[] extend(int count, int ceiling) {
        size += count;
        if (size > bytes.length) {
            int capacity = Math.clamp(2L * bytes.length, size, ceiling);
            if (capacity > FREE_BYTES) {
                if (!budgetBytes.tryAcquire(capacity - drawnBytes)) {
                    throw Violation.noRoom();
                }
                drawnBytes = capacity;
            }
            bytes = Arrays.copyOf(bytes, capacity);
        }
        return bytes;
    }

    /** The whole message, which stays on the budget until {@link #clear}. */
    byte[] finish() {
        if (size < bytes.length) {
            bytes = Arrays.copyOf(bytes, size);
        }
        return bytes;
    }

    void clear() {
        if (drawsOnBudget()) {
            budgetBytes.release(drawnBytes);
        }
        bytes = EMPTY;
        size = 0;
        drawnBytes = 0;
    }
}
