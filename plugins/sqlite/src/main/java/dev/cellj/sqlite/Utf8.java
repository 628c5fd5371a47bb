package dev.cellj.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.api.ErrorCode;
import dev.cellj.api.SqlException;

/** Encodes text without the JDK's silent replacement of half a surrogate pair. */
final class Utf8 {
    private Utf8() {}

    static byte[] encode(String text) {
        int at = 0;
        while (at < text.length()) {
            int codePoint = text.codePointAt(at);
            if (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE) {
                throw new SqlException(
                        ErrorCode.UNSTORABLE_VALUE,
                        "A string has the unpaired surrogate U+%04X at index %d, which is not text. Store it as bytes."
                                .formatted(codePoint, at));
            }
            at += Character.charCount(codePoint);
        }
        return text.getBytes(UTF_8);
    }
}
