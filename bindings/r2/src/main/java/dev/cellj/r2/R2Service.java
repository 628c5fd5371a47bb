package dev.cellj.r2;

import dev.cellj.api.Fetcher;
import dev.cellj.api.Request;
import dev.cellj.api.UrlEncoding;
import dev.cellj.api.r2.R2ListOptions;
import dev.cellj.api.r2.R2Metadata;
import dev.cellj.api.r2.R2MultipartUpload;
import dev.cellj.api.r2.R2Object;
import dev.cellj.api.r2.R2Page;
import java.util.List;
import java.util.Optional;

/**
 * What {@code cellj r2} asks of a node. Bodies go through {@link #fetch}, at the URL of {@link Address#url}: a GET reads the
 * object, and a PUT writes it or, with an upload and a part number, a part. Either PUT answers with JSON.
 */
interface R2Service extends Fetcher {
    Optional<R2Object> head(Address object);

    void delete(Address object);

    R2Page list(String bucket, R2ListOptions options);

    /** Returns the upload's id. */
    String createUpload(Address object, R2Metadata metadata);

    R2Object completeUpload(Address object, String uploadId, List<R2MultipartUpload.Part> parts);

    void abortUpload(Address object, String uploadId);

    /** Copies the next of the objects that other tools have put in the bucket's folder; empty if there is no other. */
    Optional<Imported> importNext(String bucket, String afterKey);

    /**
     * An object of another tool.
     *
     * @param copied false if the bucket already had the key
     */
    record Imported(String key, long size, boolean copied) {}

    record Address(String bucket, String key) {
        /** From {@code BUCKET/KEY}. */
        static Address parse(String text) {
            String[] parts = text.split("/", 2);
            if (parts.length < 2) {
                throw new IllegalArgumentException("'" + text + "' names no object. Write BUCKET/KEY.");
            }
            return new Address(parts[0], parts[1]);
        }

        static Address of(Request request) {
            return new Address(
                    request.query("bucket").orElseThrow(), request.query("key").orElseThrow());
        }

        String url() {
            return "/?bucket=" + UrlEncoding.encode(bucket) + "&key=" + UrlEncoding.encode(key);
        }

        @Override
        public String toString() {
            return bucket + "/" + key;
        }
    }
}
