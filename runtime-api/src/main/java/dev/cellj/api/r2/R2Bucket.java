package dev.cellj.api.r2;

import dev.cellj.api.Body;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.spi.Pages;
import java.io.InputStream;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An {@code r2_buckets} binding. A write is whole and durable when it returns, and every later read and list sees it, on
 * any node. Bodies stream, so their size does not depend on memory.
 *
 * <p>A key is any text of 1 to 1,024 UTF-8 bytes; another throws {@link IllegalArgumentException}. A put takes up to
 * 5 GiB, and a multipart upload 5 TiB. A call that is refused writes nothing. Thread-safe.
 */
public interface R2Bucket {
    Optional<R2Object> head(String key);

    default Optional<R2ObjectBody> get(String key) {
        return get(key, R2GetOptions.none());
    }

    /** Throws {@link dev.cellj.api.ErrorCode#BAD_REQUEST} if the object has none of the range's bytes. */
    Optional<R2ObjectBody> get(String key, R2GetOptions options);

    /** The object as the answer to a GET or HEAD: 200 or, as the request's headers decide, 206, 304, 404, 412 or 416. */
    Response serve(String key, Request request);

    default R2Object put(String key, String text) {
        return put(key, Body.of(text));
    }

    default R2Object put(String key, byte[] bytes) {
        return put(key, Body.of(bytes));
    }

    /** Reads the stream to its end, and closes it. */
    default R2Object put(String key, InputStream stream) {
        return put(key, Body.of(stream));
    }

    default R2Object put(String key, Body body) {
        return put(key, body, R2PutOptions.none());
    }

    /** Replaces body and metadata in one step. Throws {@link dev.cellj.api.ErrorCode#BAD_REQUEST} for a wrong checksum. */
    default R2Object put(String key, Body body, R2PutOptions options) {
        return putIf(key, body, options, R2Condition.always()).orElseThrow();
    }

    /** As {@link #put(String, Body, R2PutOptions)}, or empty if the condition fails. Of racing puts on one tag, one wins. */
    Optional<R2Object> putIf(String key, Body body, R2PutOptions options, R2Condition condition);

    /** Deletes the object, if it exists. */
    default void delete(String key) {
        delete(List.of(key));
    }

    /** Deletes those of 1 to 1,000 objects that exist, in one step. */
    void delete(Collection<String> keys);

    /** One page of objects, in the order of their keys' UTF-8 bytes. */
    R2Page list(R2ListOptions options);

    /** Every object that the options select, fetched page by page as it is read. */
    default Stream<R2Object> objects(R2ListOptions options) {
        return Pages.from(
                        list(options),
                        page -> page.cursor().map(options::cursor).map(this::list))
                .flatMap(page -> page.objects().stream());
    }

    /** Starts an upload in parts. One that is not completed in seven days is aborted. */
    R2MultipartUpload createMultipartUpload(String key, R2Metadata metadata);

    /** A handle of an upload that any node has started. It is checked when it is used. */
    R2MultipartUpload resumeMultipartUpload(String key, String uploadId);
}
