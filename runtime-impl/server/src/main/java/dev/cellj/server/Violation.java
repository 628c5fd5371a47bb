package dev.cellj.server;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.spi.socket.Frame;

/** A peer has broken the WebSocket protocol or a limit. The message is short enough to be the close reason. */
final class Violation extends CellJException {
    private final int closeCode;

    private Violation(int closeCode, ErrorCode code, String message) {
        super(code, message);
        this.closeCode = closeCode;
    }

    static Violation protocol(String message) {
        return new Violation(1002, ErrorCode.BAD_REQUEST, message);
    }

    static Violation notUtf8() {
        return new Violation(1007, ErrorCode.BAD_REQUEST, "Text must be valid UTF-8.");
    }

    static Violation tooLarge() {
        return new Violation(
                1009, ErrorCode.LIMIT_EXCEEDED, "A message may have " + Frame.MESSAGE_LIMIT_BYTES + " bytes at most.");
    }

    static Violation noRoom() {
        return new Violation(
                1013, ErrorCode.OVERLOADED, "Too many large messages are arriving (CELLJ_MAX_SOCKET_RECEIVE_BYTES).");
    }

    Frame.Close close() {
        return new Frame.Close(closeCode, getMessage());
    }
}
