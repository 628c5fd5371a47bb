package dev.cellj.server;

import java.time.Duration;
import java.util.function.LongSupplier;

/**
 * Decides when a silent peer is pinged, and when it is given up. Silence counts only while the server is reading, and
 * the wait for an answer starts when the ping is written, however long it was queued. Thread-safe.
 */
final class Heartbeat {
    private final long periodNanos;
    private final LongSupplier nanoTime;

    // Guarded by this.
    private State state = State.NOT_READING;
    private long sinceNanos;

    Heartbeat(Duration period, LongSupplier nanoTime) {
        this.periodNanos = period.toNanos();
        this.nanoTime = nanoTime;
    }

    /** All that the peer has sent has been read. */
    synchronized void beginSilence() {
        enter(State.SILENT);
    }

    synchronized void endSilence() {
        state = State.NOT_READING;
    }

    /** True once for each silence that lasts a period. */
    synchronized boolean wantsPing() {
        boolean due = hasLasted(State.SILENT);
        if (due) {
            state = State.PING_QUEUED;
        }
        return due;
    }

    /** Whether a ping is to be written now. */
    synchronized boolean takePing() {
        boolean queued = state == State.PING_QUEUED;
        if (queued) {
            enter(State.PINGED);
        }
        return queued;
    }

    synchronized boolean isUnanswered() {
        return hasLasted(State.PINGED);
    }

    private void enter(State next) {
        state = next;
        sinceNanos = nanoTime.getAsLong();
    }

    private boolean hasLasted(State expected) {
        return state == expected && nanoTime.getAsLong() - sinceNanos >= periodNanos;
    }

    private enum State {
        NOT_READING,
        SILENT,
        PING_QUEUED,
        PINGED
    }
}
