package dev.cellj.peers;

import java.time.Duration;

/**
 * The bounds of a transport.
 *
 * @param exchanges open at once on a connection
 * @param bufferBytes for a connection's unsent messages, and again for its unread ones
 * @param strangers connections that have yet to authenticate; one more evicts the oldest
 * @param callers authenticated connections to this node
 * @param grace how long a closing transport lets its services finish, and again how long it flushes
 */
record Limits(int exchanges, long bufferBytes, int strangers, int callers, Duration grace) {
    static final Limits DEFAULTS = new Limits(65_536, 128 << 20, 64, 1024, Duration.ofSeconds(2));

    /** For connecting, TLS and authentication together. */
    static final Duration HANDSHAKE = Duration.ofSeconds(5);
    /** How long a peer that could not be reached is not dialled again. */
    static final Duration BACK_OFF = Duration.ofMillis(250);

    static final Duration PING_PERIOD = Duration.ofSeconds(5);
    /** So many periods of silence end a connection. They are counted, so that a pause of this process is just one. */
    static final int SILENT_PERIODS = 6;
}
