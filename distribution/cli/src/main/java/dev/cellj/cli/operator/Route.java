package dev.cellj.cli.operator;

import dev.cellj.api.ErrorCode;
import dev.cellj.api.TypeOf;
import dev.cellj.values.Values;
import java.util.Locale;
import java.util.Objects;

/**
 * The protocol between a command and a node of the same version: one POST for each of the {@link CellOperations}, with
 * its argument and result in CBOR, which keeps integers and blobs exact. A database is a body of its own.
 */
enum Route {
    LIST,
    FIND,
    SQL,
    ALARMS,
    BOOKMARK,
    BOOKMARK_AT,
    RESTORE,
    DELETE,
    EXPORT,
    IMPORT;

    /** Holds an import's argument, in Base64. */
    static final String ARGUMENT_HEADER = "CellJ-Argument";

    /** The status of a response whose body is a {@link Failure}. */
    static final int FAILED = 422;

    private static final Values VALUES = new Values();

    String path() {
        return "/cells/" + name().toLowerCase(Locale.ROOT);
    }

    static byte[] encode(Object value) {
        return VALUES.encode(value);
    }

    @SuppressWarnings("unchecked") // It is decoded as that type.
    static <T> T decode(byte[] cbor, TypeOf<T> type) {
        return (T) Objects.requireNonNull(VALUES.decode(cbor, type.type()));
    }

    record Failure(ErrorCode code, String message) {}
}
