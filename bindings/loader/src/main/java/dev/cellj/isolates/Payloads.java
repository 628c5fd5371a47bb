package dev.cellj.isolates;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.values.Values;
import java.util.List;

/** The bounds on what enters or leaves a loaded Worker. Each method throws {@link ErrorCode#LIMIT_EXCEEDED}. */
final class Payloads {
    /** The most that a body, its headers, a call's arguments or its result may take. */
    static final int LIMIT_BYTES = 4 << 20;

    static final int VALUE_LIMIT = 1 << 17;
    private static final Values VALUES = new Values();

    private Payloads() {}

    static void checkSize(long bytes) {
        require(bytes, LIMIT_BYTES, "bytes");
    }

    static void checkHeaders(List<String> headers) {
        require(headers.size(), VALUE_LIMIT, "header names and values");
        checkSize(headers.stream().mapToLong(String::length).sum());
    }

    static void checkValues(List<byte[]> encoded) {
        checkSize(encoded.stream().mapToLong(cbor -> cbor.length).sum());
        require(encoded.stream().mapToLong(VALUES::count).sum(), VALUE_LIMIT, "values, nested ones included");
    }

    private static void require(long amount, int limit, String unit) {
        if (amount > limit) {
            throw new CellJException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "What enters or leaves a loaded Worker may have at most %d %s. Send it in parts."
                            .formatted(limit, unit));
        }
    }
}
