package dev.cellj.r2;

import dev.cellj.api.r2.R2Checksum;
import dev.cellj.api.r2.R2Condition;
import dev.cellj.api.r2.R2ListOptions;
import dev.cellj.api.r2.R2Metadata;
import dev.cellj.api.r2.R2MultipartUpload;
import dev.cellj.api.r2.R2Object;
import dev.cellj.api.r2.R2Page;
import dev.cellj.keyed.BlobKeeper;
import dev.cellj.keyed.Content;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a bucket's cell does. Its callers have checked the limits. */
interface Index extends BlobKeeper {
    Optional<R2Object> head(String key);

    Optional<Found> find(String key);

    PutResult put(Draft draft, R2Condition condition);

    void delete(List<String> keys);

    R2Page list(R2ListOptions options);

    /** Returns the upload's id. */
    String createUpload(String key, R2Metadata metadata);

    /** Throws unless the upload is open. */
    void requireOpen(Upload upload);

    void putPart(Upload upload, R2MultipartUpload.Part part, Content content);

    R2Object completeUpload(Upload upload, List<R2MultipartUpload.Part> parts);

    void abortUpload(Upload upload);

    record Found(R2Object object, Content content) {}

    /** An object that has no version or time yet. */
    record Draft(
            String key,
            String etag,
            Map<R2Checksum.Algorithm, String> checksums,
            R2Metadata metadata,
            Content content) {}

    /**
     * What became of a put.
     *
     * @param object empty if its condition failed
     * @param hasRoom whether small bodies should still go in the index
     */
    record PutResult(Optional<R2Object> object, boolean hasRoom) {}

    record Upload(String key, String id) {}
}
