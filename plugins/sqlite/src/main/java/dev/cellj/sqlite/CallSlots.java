package dev.cellj.sqlite;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/**
 * Caps the threads inside SQLite, each of which pins a carrier. It is a fair semaphore whose wait can be called off
 * without interrupting the thread, which belongs to a Worker. At most one thread waits for each open database.
 */
final class CallSlots {
    private final AtomicInteger free;
    private final Queue<Thread> waiting = new ConcurrentLinkedQueue<>();

    CallSlots(int count) {
        free = new AtomicInteger(count);
    }

    /** Takes a slot, or returns false once the thread is unparked and finds the wait called off. */
    boolean acquire(BooleanSupplier calledOff) {
        return (waiting.isEmpty() && tryTake()) || awaitTurn(calledOff);
    }

    void release() {
        free.incrementAndGet();
        LockSupport.unpark(waiting.peek());
    }

    private boolean awaitTurn(BooleanSupplier calledOff) {
        Thread self = Thread.currentThread();
        boolean interrupted = false;
        waiting.add(self);
        try {
            while (!(self.equals(waiting.peek()) && tryTake())) {
                if (calledOff.getAsBoolean()) {
                    return false;
                }
                LockSupport.park(this);
                interrupted |= Thread.interrupted();
            }
            return true;
        } finally {
            waiting.remove(self);
            LockSupport.unpark(waiting.peek());
            if (interrupted) {
                self.interrupt();
            }
        }
    }

    private boolean tryTake() {
        return free.getAndUpdate(count -> Math.max(0, count - 1)) > 0;
    }
}
