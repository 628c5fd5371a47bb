package dev.cellj.peers;

import java.io.EOFException;
import java.io.IOException;

/** The ordinary ends of an exchange. Every call has two, so they take no stack trace. */
final class Closed {
    private Closed() {}

    static final class Here extends IOException {
        Here() {
            super("This end has closed the exchange.");
        }

        @Override
        public synchronized Throwable fillInStackTrace() {
            return this;
        }
    }

    static final class There extends EOFException {
        There() {
            super("The other end has closed the exchange.");
        }

        @Override
        public synchronized Throwable fillInStackTrace() {
            return this;
        }
    }
}
