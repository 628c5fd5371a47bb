package dev.cellj.server;

import java.io.IOException;
import java.io.InterruptedIOException;
import org.jspecify.annotations.Nullable;

/**
 * Notices a client that leaves while its streamed response has nothing to send. No write would ever fail, so the
 * connection and the body's producer would stay for good.
 *
 * <p>Only a read shows that a client has gone, so a thread looks ahead for input, and consumes none. It starts only
 * once the stream is quiet, which spares a client that has merely closed its sending half.
 */
final class DepartureWatch {
    private final Wire wire;

    // Guarded by this.
    private @Nullable Thread sender;
    private @Nullable Thread lookahead;

    DepartureWatch(Wire wire) {
        this.wire = wire;
    }

    synchronized void begin() {
        sender = Thread.currentThread();
    }

    synchronized void end() {
        sender = null;
    }

    /** Nothing has been written for a while. */
    synchronized void onQuiet() {
        if (sender != null && lookahead == null) {
            lookahead = Thread.ofVirtual().name("cellj-http-departure").start(this::lookAhead);
        }
    }

    /** Waits until the wire is free to be read, which is when input has come or the connection has ended. */
    void awaitLookahead() throws InterruptedIOException {
        Thread reading;
        synchronized (this) {
            reading = lookahead;
            lookahead = null;
        }
        try {
            if (reading != null) {
                reading.join();
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while waiting for a request.");
        }
    }

    private void lookAhead() {
        try {
            wire.peek();
        } catch (IOException _) {
            breakOff();
        }
    }

    private synchronized void breakOff() {
        if (sender != null) {
            wire.cut();
            sender.interrupt();
        }
    }
}
