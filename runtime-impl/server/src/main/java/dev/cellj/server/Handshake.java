package dev.cellj.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.cellj.api.ErrorCode;
import dev.cellj.api.Headers;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.regex.Pattern;

/** The opening handshake of a WebSocket (RFC 6455, section 4.2). */
final class Handshake {
    static final int UPGRADE_REQUIRED = 426;
    static final String VERSION = "13";

    private static final String KEY_SUFFIX = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
    private static final Pattern KEY = Pattern.compile("[A-Za-z0-9+/]{22}==");

    private Handshake() {}

    /** The handler's headers, completed for the 101 response. Throws a {@link Rejection} if the request is unfit. */
    static Headers accept(RequestHead head, Headers answer) {
        Headers asked = head.request().headers();
        if (!asked.get("Upgrade").orElse("").equalsIgnoreCase("websocket")
                || !asked.get("Sec-WebSocket-Version").orElse("").equals(VERSION)) {
            throw new Rejection(
                    UPGRADE_REQUIRED, ErrorCode.BAD_REQUEST, "This address takes only WebSocket, version 13.");
        }
        String key = asked.get("Sec-WebSocket-Key").orElse("");
        if (!head.request().method().equals("GET")
                || !head.isHttp11()
                || head.bodyLength() != 0
                || !RequestHead.hasConnectionOption(asked, "upgrade")
                || !KEY.matcher(key).matches()) {
            throw Rejection.malformed("A WebSocket handshake is an HTTP/1.1 GET with no body, Connection: Upgrade, "
                    + "and a Sec-WebSocket-Key of 16 bytes in Base64.");
        }
        // No extension is spoken here, so a handler may not agree to one.
        return answer.without("Sec-WebSocket-Extensions").with("Sec-WebSocket-Accept", proof(key));
    }

    private static String proof(String key) {
        try {
            return Base64.getEncoder()
                    .encodeToString(MessageDigest.getInstance("SHA-1").digest((key + KEY_SUFFIX).getBytes(ISO_8859_1)));
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every JDK has SHA-1.", e);
        }
    }
}
