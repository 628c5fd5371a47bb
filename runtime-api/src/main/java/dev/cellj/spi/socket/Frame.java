package dev.cellj.spi.socket;

/** A whole WebSocket message, or the close. One frame may go to many sockets, so nobody changes its bytes. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public sealed interface Frame {
    /** The most that a message may have. */
    int MESSAGE_LIMIT_BYTES = 32 << 20;

    /** A message. */
    sealed interface Data extends Frame {
        byte[] payload();
    }

    /** Text, as valid UTF-8. */
    record Text(byte[] payload) implements Data {}

    /** Bytes. */
    record Binary(byte[] payload) implements Data {}

    /** The last frame. */
    record Close(int code, String reason) implements Frame {
        public static final int NORMAL = 1000;
        public static final int DROPPED = 1006;
        public static final int INTERNAL_ERROR = 1011;
        public static final int RESTARTING = 1012;
    }
}
