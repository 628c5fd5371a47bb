package dev.cellj.s3server;

import java.util.Map;

/**
 * A request, read whole.
 *
 * @param target the path and query, as sent
 * @param headers by their names in lower case
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Request(String method, String target, Map<String, String> headers, byte[] body) {
    public String path() {
        return target.split("\\?", 2)[0];
    }
}
