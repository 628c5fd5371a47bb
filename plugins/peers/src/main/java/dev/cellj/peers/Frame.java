package dev.cellj.peers;

import java.net.ProtocolException;
import java.nio.ByteBuffer;

/** The kinds of frame. Each starts with its ordinal in one byte, an exchange's id in eight, and a value in four. */
enum Frame {
    /** The value is the opening's length. The service's name and the first piece follow. */
    OPEN,
    /** The value is the message's length. The first piece follows. */
    MESSAGE,
    /** The value is the length of the piece that follows. */
    MORE,
    /** The value is the cost of the messages that have been read since the last credit. */
    CREDIT,
    CLOSE,
    /** The value is a {@link Refusal}. The service never saw the opening. */
    REFUSE,
    /** Ends an exchange for want of memory. */
    RESET,
    /** The id is that of the last exchange that was taken, and no other will be. */
    GO_AWAY,
    PING;

    static final int HEADER_BYTES = 13;
    /** The most that is sent of one message before others get a turn. */
    static final int PIECE_BYTES = 32 << 10;
    /** Its length takes one byte. */
    static final int SERVICE_LIMIT_BYTES = 255;

    private static final Frame[] ALL = values();

    static Frame of(int code) throws ProtocolException {
        if (code < 0 || code >= ALL.length) {
            throw new ProtocolException("There is no frame of kind " + code + ".");
        }
        return ALL[code];
    }

    @SuppressWarnings("EnumOrdinal") // The order is part of the protocol's version.
    void put(ByteBuffer into, long id, int value) {
        into.put((byte) ordinal()).putLong(id).putInt(value);
    }
}
