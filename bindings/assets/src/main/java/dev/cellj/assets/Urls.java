package dev.cellj.assets;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.api.Request;
import java.util.HexFormat;

/**
 * Gives each path one spelling, its <em>normal form</em>, in which files, patterns and requests are all compared.
 *
 * <p>Two paths have the same normal form if their segments decode to the same bytes. What a path may hold as it is
 * stands for itself, and every other byte is an escape in capitals. So an escaped slash stays apart from a real one, no
 * input is malformed, and any part of the result is safe in a header.
 */
final class Urls {
    private static final String PATH_MARKS = "-._~!$&'()*+,;=:@";
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private Urls() {}

    /** A {@code %} that starts no escape stands for itself. */
    static String normalize(String path) {
        if (isPlain(path)) {
            return path;
        }
        StringBuilder normal = new StringBuilder();
        byte[] bytes = path.getBytes(UTF_8);
        int at = 0;
        while (at < bytes.length) {
            boolean escaped = isEscape(bytes, at);
            int octet = escaped
                    ? HexFormat.fromHexDigit(bytes[at + 1]) << 4 | HexFormat.fromHexDigit(bytes[at + 2])
                    : bytes[at];
            append(normal, octet, isPlain(octet) || (octet == '/' && !escaped));
            at += escaped ? 3 : 1;
        }
        return normal.toString();
    }

    /** Escapes only what is unsafe anywhere in a URL: spaces, controls, backslashes and all that is not ASCII. */
    static String escapeUnsafe(String url) {
        StringBuilder safe = new StringBuilder();
        for (byte octet : url.getBytes(UTF_8)) {
            append(safe, octet, octet > ' ' && octet < 0x7F && octet != '\\');
        }
        return safe.toString();
    }

    /** The location with the request's query, unless it has one of its own. */
    static String withQueryOf(Request request, String location) {
        String url = before('#', request.url());
        String query = url.substring(before('?', url).length());
        String head = before('#', location);
        return head.contains("?") ? location : head + escapeUnsafe(query) + location.substring(head.length());
    }

    /** All of the text if it lacks the mark. */
    static String before(char mark, String text) {
        int end = text.indexOf(mark);
        return end < 0 ? text : text.substring(0, end);
    }

    private static boolean isPlain(String path) {
        for (int i = 0; i < path.length(); i++) {
            if (path.charAt(i) != '/' && !isPlain(path.charAt(i))) {
                return false;
            }
        }
        return true;
    }

    private static boolean isPlain(int c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || PATH_MARKS.indexOf(c) >= 0;
    }

    private static boolean isEscape(byte[] bytes, int at) {
        return bytes[at] == '%'
                && at + 2 < bytes.length
                && HexFormat.isHexDigit(bytes[at + 1])
                && HexFormat.isHexDigit(bytes[at + 2]);
    }

    private static void append(StringBuilder text, int octet, boolean asItIs) {
        if (asItIs) {
            text.append((char) octet);
        } else {
            HEX.toHexDigits(text.append('%'), (byte) octet);
        }
    }
}
