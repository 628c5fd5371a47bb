package dev.cellj.values;

/** Measures text, and finds the strings that the JDK's encoder would silently change. */
final class Utf8 {
    static final long MALFORMED = -1;

    private Utf8() {}

    /** The length in UTF-8, or {@link #MALFORMED} if the text has an unpaired surrogate. */
    static long length(String text) {
        long bytes = text.length();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c >= 0x80) {
                bytes += c < 0x800 ? 1 : 2;
                if (Character.isSurrogate(c) && Character.isBmpCodePoint(text.codePointAt(i++))) {
                    return MALFORMED;
                }
            }
        }
        return bytes;
    }
}
