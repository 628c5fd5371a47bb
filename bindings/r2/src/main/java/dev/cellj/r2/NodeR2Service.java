package dev.cellj.r2;

import dev.cellj.api.Body;
import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.r2.R2Bucket;
import dev.cellj.api.r2.R2Condition;
import dev.cellj.api.r2.R2ListOptions;
import dev.cellj.api.r2.R2Metadata;
import dev.cellj.api.r2.R2MultipartUpload;
import dev.cellj.api.r2.R2Object;
import dev.cellj.api.r2.R2Page;
import dev.cellj.api.r2.R2PutOptions;
import dev.cellj.spi.store.ObjectInfo;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The node's end of {@code cellj r2}. */
record NodeR2Service(Function<String, R2Client> buckets) implements R2Service {
    @Override
    public <X extends Exception> Response fetch(Request request) {
        Address object = Address.of(request);
        R2Bucket bucket = buckets.apply(object.bucket());
        if (request.method().equals("GET")) {
            return bucket.get(object.key())
                    .map(found -> Response.of(found.body()))
                    .orElseGet(() -> Response.status(404));
        }
        return Response.json(request.query("upload")
                .<Object>map(id -> bucket.resumeMultipartUpload(object.key(), id)
                        .uploadPart(Integer.parseInt(request.query("part").orElseThrow()), request.body()))
                .orElseGet(() ->
                        bucket.put(object.key(), request.body(), R2PutOptions.of(R2Metadata.of(request.headers())))));
    }

    @Override
    public Optional<R2Object> head(Address object) {
        return buckets.apply(object.bucket()).head(object.key());
    }

    @Override
    public void delete(Address object) {
        buckets.apply(object.bucket()).delete(object.key());
    }

    @Override
    public R2Page list(String bucket, R2ListOptions options) {
        return buckets.apply(bucket).list(options);
    }

    @Override
    public String createUpload(Address object, R2Metadata metadata) {
        return buckets.apply(object.bucket())
                .createMultipartUpload(object.key(), metadata)
                .uploadId();
    }

    @Override
    public R2Object completeUpload(Address object, String uploadId, List<R2MultipartUpload.Part> parts) {
        return buckets.apply(object.bucket())
                .resumeMultipartUpload(object.key(), uploadId)
                .complete(parts);
    }

    @Override
    public void abortUpload(Address object, String uploadId) {
        buckets.apply(object.bucket())
                .resumeMultipartUpload(object.key(), uploadId)
                .abort();
    }

    @Override
    public Optional<Imported> importNext(String name, String afterKey) {
        R2Client client = buckets.apply(name);
        try {
            Optional<ObjectInfo> next = nextForeign(client.bucket(), afterKey);
            return next.isEmpty() ? Optional.empty() : Optional.of(copy(next.get(), client));
        } catch (IOException e) {
            throw new CellJException(ErrorCode.UNAVAILABLE, "The store cannot be read: " + e.getMessage(), e);
        }
    }

    private static Optional<ObjectInfo> nextForeign(Bucket bucket, String afterKey) throws IOException {
        Optional<ObjectInfo> next =
                bucket.store().list(bucket.folder(), afterKey.isEmpty() ? "" : bucket.folder() + afterKey, 1).stream()
                        .findFirst();
        if (next.isPresent() && next.get().key().startsWith(bucket.blobFolder())) {
            // The names of blobs are hex digits, all of which sort before this.
            return bucket.store().list(bucket.folder(), bucket.blobFolder() + "~", 1).stream()
                    .findFirst();
        }
        return next;
    }

    private static Imported copy(ObjectInfo foreign, R2Client client) throws IOException {
        String key = foreign.key().substring(client.bucket().folder().length());
        boolean copied = client.head(key).isEmpty()
                && client.putIf(
                                key,
                                Body.of(client.bucket().store().read(foreign.key(), 0, Long.MAX_VALUE)),
                                R2PutOptions.none(),
                                R2Condition.absent())
                        .isPresent();
        return new Imported(key, foreign.sizeBytes(), copied);
    }
}
