package dev.cellj.core.identity;

import static java.nio.charset.StandardCharsets.UTF_8;

/** UTF-8 for text that names something, where two different names must never give the same bytes. */
public final class Utf8 {
    private Utf8() {}

    /** Throws {@link IllegalArgumentException} for an unpaired surrogate, which the JDK would turn into '?'. */
    public static byte[] encode(String text, String what) {
        for (int i = 0; i < text.length(); ) {
            int codePoint = text.codePointAt(i);
            if (Character.getType(codePoint) == Character.SURROGATE) {
                throw new IllegalArgumentException("The " + what + " has half a surrogate pair at index " + i + ".");
            }
            i += Character.charCount(codePoint);
        }
        return text.getBytes(UTF_8);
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
