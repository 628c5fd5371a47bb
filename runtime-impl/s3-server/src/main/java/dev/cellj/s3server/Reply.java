package dev.cellj.s3server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * A reply, held whole.
 *
 * @param headers by their names in lower case
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Reply(int status, Map<String, String> headers, byte[] body) {
    /** An error in S3's form. */
    public static Reply error(int status, String code) {
        return of(status, "<Error><Code>%s</Code><Message>%s</Message></Error>".formatted(code, code));
    }

    public static Reply of(int status, String text) {
        return new Reply(status, Map.of(), text.getBytes(UTF_8));
    }

    public Reply without(String header) {
        Map<String, String> rest = new HashMap<>(headers);
        rest.remove(header);
        return new Reply(status, rest, body);
    }

    /** Promises the whole body, but the connection closes after so many bytes. */
    public Reply cutAfter(int sizeBytes) {
        Map<String, String> promise = new HashMap<>(headers);
        promise.put("content-length", Integer.toString(body.length));
        return new Reply(status, promise, Arrays.copyOf(body, Math.min(sizeBytes, body.length)));
    }
}
