package dev.cellj.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.function.IntFunction;

/** UTF-8 that refuses half a surrogate pair, which the JDK turns into '?', so that two texts never give the same bytes. */
public final class Utf8 {
    private Utf8() {}

    /** The length in UTF-8. If the text has an unpaired surrogate at index {@code i}, it is {@code -1 - i}. */
    public static long length(String text) {
        long bytes = text.length();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c >= 0x80) {
                bytes += c < 0x800 ? 1 : 2;
                if (Character.isSurrogate(c) && Character.isBmpCodePoint(text.codePointAt(i++))) {
                    return -i;
                }
            }
        }
        return bytes;
    }

    /** Throws what {@code refusal} makes of the index of an unpaired surrogate. */
    public static byte[] encodeOrThrow(String text, IntFunction<RuntimeException> refusal) {
        long length = length(text);
        if (length < 0) {
            throw refusal.apply((int) (-1 - length));
        }
        return text.getBytes(UTF_8);
    }

    /** Throws {@link IllegalArgumentException} for an unpaired surrogate, and calls the text {@code what}. */
    public static byte[] encode(String text, String what) {
        return encodeOrThrow(
                text,
                index -> new IllegalArgumentException(
                        "The " + what + " has half a surrogate pair at index " + index + "."));
    }

    /** As {@link #encode}, and throws for text that is over the limit too. */
    public static byte[] check(String text, String what, int limitBytes) {
        byte[] bytes = encode(text, what);
        if (bytes.length > limitBytes) {
            throw new IllegalArgumentException(
                    "The %s has %d bytes, over the limit of %d.".formatted(what, bytes.length, limitBytes));
        }
        return bytes;
    }
}
