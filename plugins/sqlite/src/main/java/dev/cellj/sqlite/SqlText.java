package dev.cellj.sqlite;

import dev.cellj.api.ErrorCode;
import dev.cellj.api.SqlException;
import dev.cellj.spi.Utf8;

/** Text as SQLite takes it. */
final class SqlText {
    private SqlText() {}

    static byte[] encode(String text) {
        return Utf8.encodeOrThrow(
                text,
                index -> new SqlException(
                        ErrorCode.UNSTORABLE_VALUE,
                        "A string has the unpaired surrogate U+%04X at index %d, which is not text. Store it as bytes."
                                .formatted(text.codePointAt(index), index)));
    }
}
