package dev.cellj.server;

import dev.cellj.api.Body;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.Headers;
import dev.cellj.api.Request;
import dev.cellj.spi.BodySource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A request's line and headers. Whatever a proxy in front could frame in another way is rejected.
 *
 * @param request has no body yet
 * @param bodyLength {@link BodySource#UNKNOWN_LENGTH} for a chunked body
 */
record RequestHead(Request request, boolean isHttp11, long bodyLength) {
    private static final HexFormat ESCAPE = HexFormat.of().withUpperCase();

    static RequestHead read(Wire wire, String scheme, int limitBytes) throws IOException {
        String line = wire.readLine(limitBytes);
        if (line != null && line.isEmpty()) {
            line = wire.readLine(limitBytes); // Some clients end a body with a spare CRLF.
        }
        if (line == null) {
            throw Rejection.headTooLarge(414, limitBytes);
        }
        String[] parts = line.split(" ", 4);
        if (parts.length != 3 || !parts[2].startsWith("HTTP/")) {
            throw Rejection.malformed("A request must start with a line such as GET /path HTTP/1.1.");
        }
        boolean isHttp11 = parts[2].equals("HTTP/1.1");
        if (!isHttp11 && !parts[2].equals("HTTP/1.0")) {
            throw new Rejection(505, ErrorCode.UNSUPPORTED, "This server speaks HTTP/1.1 and HTTP/1.0.");
        }
        List<String> fields = readFields(wire, limitBytes - line.length() - 2, limitBytes);
        try {
            Headers headers = Headers.of(fields.toArray(String[]::new));
            String url = url(scheme, parts[1], only("Host", fields), isHttp11);
            return new RequestHead(
                    Request.of(parts[0], url, headers, Body.empty()), isHttp11, bodyLength(fields, isHttp11));
        } catch (IllegalArgumentException e) {
            throw Rejection.malformed(String.valueOf(e.getMessage()));
        }
    }

    /** Names and values in turn, up to the empty line. */
    static List<String> readFields(Wire wire, int roomBytes, int limitBytes) throws IOException {
        List<String> fields = new ArrayList<>();
        for (int room = roomBytes; ; ) {
            String line = wire.readLine(room - 1);
            if (line == null) {
                throw Rejection.headTooLarge(431, limitBytes);
            }
            if (line.isEmpty()) {
                return fields;
            }
            int colon = line.indexOf(':');
            if (colon < 0 || line.indexOf('\n') >= 0) {
                throw Rejection.malformed("A header must be a name, a colon and a value, on one line.");
            }
            fields.add(line.substring(0, colon));
            fields.add(withoutPadding(line, colon + 1));
            room -= line.length() + 2;
        }
    }

    /** Whether the text is a valid {@code Content-Length}. */
    static boolean isLength(String text) {
        return !text.isEmpty() && text.length() <= 18 && text.chars().allMatch(c -> c >= '0' && c <= '9');
    }

    /** Whether the {@code Connection} header lists the option. */
    static boolean hasConnectionOption(Headers headers, String option) {
        if (headers.has("Connection")) {
            for (String listed : String.join(",", headers.all("Connection")).split(",", -1)) {
                if (listed.strip().equalsIgnoreCase(option)) {
                    return true;
                }
            }
        }
        return false;
    }

    boolean allowsReuse() {
        return isHttp11 && !hasConnectionOption(request.headers(), "close");
    }

    boolean expectsContinue() {
        return isHttp11 && request.headers().get("Expect").orElse("").equalsIgnoreCase("100-continue");
    }

    private static long bodyLength(List<String> fields, boolean isHttp11) {
        String length = only("Content-Length", fields);
        String encoding = only("Transfer-Encoding", fields);
        if (encoding != null) {
            if (length != null || !isHttp11 || !encoding.equalsIgnoreCase("chunked")) {
                throw Rejection.malformed("Transfer-Encoding must be chunked, in HTTP/1.1, without Content-Length.");
            }
            return BodySource.UNKNOWN_LENGTH;
        }
        if (length != null && !isLength(length)) {
            throw Rejection.malformed("Content-Length must be a number of up to 18 digits.");
        }
        return length == null ? 0 : Long.parseLong(length);
    }

    private static String url(String scheme, String target, @Nullable String host, boolean isHttp11) {
        if (host == null ? isHttp11 : !isAuthority(host)) {
            throw Rejection.malformed("The Host header must give a host name or address, and may give a port.");
        }
        if (target.startsWith("/")) {
            return scheme + "://" + (host == null ? "localhost" : host) + ascii(target);
        }
        if (target.startsWith("http://") || target.startsWith("https://")) {
            return ascii(target);
        }
        throw Rejection.malformed("The request's target must be a path that starts with /, or an absolute URL.");
    }

    /** Escapes the raw UTF-8 that clients such as curl send, and changes nothing else. */
    private static String ascii(String target) {
        StringBuilder text = new StringBuilder(target.length());
        for (int i = 0; i < target.length(); i++) {
            char c = target.charAt(i);
            if (c < ' ' || c == 0x7F || c == '#') {
                throw Rejection.malformed("The URL has a # or a control character. Percent-encode it.");
            } else if (c < 0x80) {
                text.append(c);
            } else {
                text.append('%').append(ESCAPE.toHexDigits((byte) c));
            }
        }
        return text.toString();
    }

    /** Keeps out whatever would move the URL's path, such as a slash. */
    private static boolean isAuthority(String host) {
        for (int i = 0; i < host.length(); i++) {
            char c = host.charAt(i);
            if (c >= 0x80 || !(Character.isLetterOrDigit(c) || ".:-_[]~%".indexOf(c) >= 0)) {
                return false;
            }
        }
        return !host.isEmpty();
    }

    private static @Nullable String only(String name, List<String> fields) {
        String value = null;
        for (int i = 0; i < fields.size(); i += 2) {
            if (fields.get(i).equalsIgnoreCase(name)) {
                if (value != null) {
                    throw Rejection.malformed("A request may have only one " + name + " header.");
                }
                value = fields.get(i + 1);
            }
        }
        return value;
    }

    /** {@code strip} would also drop control characters, which have to be rejected. */
    private static String withoutPadding(String line, int from) {
        int start = from;
        int end = line.length();
        while (start < end && isPadding(line.charAt(start))) {
            start++;
        }
        while (start < end && isPadding(line.charAt(end - 1))) {
            end--;
        }
        return line.substring(start, end);
    }

    private static boolean isPadding(char c) {
        return c == ' ' || c == '\t';
    }
}
