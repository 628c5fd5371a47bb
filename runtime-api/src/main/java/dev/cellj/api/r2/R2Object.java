package dev.cellj.api.r2;

import java.time.Instant;
import java.util.Map;

/**
 * What is known of an object, without its body.
 *
 * @param etag without quotes: the body's MD5 or, after a multipart upload, that of its parts' and their count
 * @param version differs after every put, even of the same bytes
 * @param checksums in hex: MD5 unless it was uploaded in parts, and the one that its put gave
 * @param metadata empty in a listing that does not ask for it
 */
public record R2Object(
        String key,
        long size,
        String etag,
        String version,
        Instant uploaded,
        Map<R2Checksum.Algorithm, String> checksums,
        R2Metadata metadata) {
    /** The tag in quotes, for the {@code ETag} header. */
    public String httpEtag() {
        return '"' + etag + '"';
    }
}
