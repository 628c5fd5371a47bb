package dev.cellj.server;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;

/** A request that breaks HTTP or a limit. Its message is for the client, and its connection cannot be used again. */
final class Rejection extends CellJException {
    private final int status;

    Rejection(int status, ErrorCode code, String message) {
        super(code, message);
        this.status = status;
    }

    static Rejection malformed(String message) {
        return new Rejection(400, ErrorCode.BAD_REQUEST, message);
    }

    static Rejection bodyTooLarge(long limitBytes) {
        return new Rejection(
                413,
                ErrorCode.BODY_TOO_LARGE,
                "The request body is over the limit of " + limitBytes
                        + " bytes. Send less, or raise CELLJ_MAX_REQUEST_BODY_BYTES.");
    }

    static Rejection headTooLarge(int status, int limitBytes) {
        return new Rejection(
                status,
                ErrorCode.LIMIT_EXCEEDED,
                "The URL and headers are over the limit of " + limitBytes
                        + " bytes. Send less, or raise CELLJ_MAX_REQUEST_HEAD_BYTES.");
    }

    int status() {
        return status;
    }
}
