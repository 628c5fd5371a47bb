package dev.cellj.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.function.BiConsumer;

/** Percent-encoding in UTF-8. Decoding throws {@link ErrorCode#BAD_REQUEST} for a malformed escape. */
public final class UrlEncoding {
    private UrlEncoding() {}

    /** The text as a path segment, or as a name or value in a query. */
    public static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    /** Decodes a path segment, in which {@code +} is itself. */
    public static String decode(String encoded) {
        return decodeField(encoded.replace("+", "%2B"));
    }

    /** Decodes a name or value of a query or form, in which {@code +} is a space. */
    public static String decodeField(String encoded) {
        try {
            return URLDecoder.decode(encoded, UTF_8);
        } catch (IllegalArgumentException e) {
            throw new CellJException(
                    ErrorCode.BAD_REQUEST,
                    "A URL or form has a % without two hex digits after it. Send a percent sign as %25.",
                    e);
        }
    }

    /** Visits each name and value of a query or form, in order and still encoded. */
    public static void forEachField(String fields, BiConsumer<String, String> visitor) {
        for (int at = 0; at < fields.length(); ) {
            int ampersand = fields.indexOf('&', at);
            int end = ampersand < 0 ? fields.length() : ampersand;
            int equals = fields.indexOf('=', at, end);
            if (equals >= 0) {
                visitor.accept(fields.substring(at, equals), fields.substring(equals + 1, end));
            } else if (end > at) {
                visitor.accept(fields.substring(at, end), "");
            }
            at = end + 1;
        }
    }
}
