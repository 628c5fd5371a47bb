package dev.cellj.core.wire;

import java.util.List;

/** The first byte of every message between nodes. Ordinals are the encoding, so new tags go at the end. */
public enum Tag {
    // Openings.
    INVOKE,
    FETCH,
    LOOK,
    ERASE,
    PROBE,

    /** The call has started, so its streamed body is wanted. */
    TAKEN,

    // Answers.
    RETURNED,
    RESPONDED,
    THREW,
    LOOKED,
    DONE,
    FAILED,
    /** The call did not start, because another node owns the cell. */
    NOT_HERE,
    /** The call did not start, and may be sent again. */
    NOT_NOW,

    // A streamed body.
    CHUNK,
    WHOLE,
    BROKEN,

    // A WebSocket.
    TEXT,
    BINARY,
    CLOSE,
    DISCONNECTED;

    private static final List<Tag> ALL = List.of(values());

    static Tag of(byte code) {
        return ALL.get(code);
    }

    @SuppressWarnings("EnumOrdinal") // The order is fixed, as the class says.
    byte code() {
        return (byte) ordinal();
    }
}
