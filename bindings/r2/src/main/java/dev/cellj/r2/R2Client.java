package dev.cellj.r2;

import dev.cellj.api.Body;
import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.r2.R2Bucket;
import dev.cellj.api.r2.R2Checksum;
import dev.cellj.api.r2.R2Checksum.Algorithm;
import dev.cellj.api.r2.R2Condition;
import dev.cellj.api.r2.R2GetOptions;
import dev.cellj.api.r2.R2ListOptions;
import dev.cellj.api.r2.R2Metadata;
import dev.cellj.api.r2.R2MultipartUpload;
import dev.cellj.api.r2.R2Object;
import dev.cellj.api.r2.R2ObjectBody;
import dev.cellj.api.r2.R2Page;
import dev.cellj.api.r2.R2PutOptions;
import dev.cellj.api.web.ByteRange;
import dev.cellj.api.web.Part;
import dev.cellj.keyed.BlobStream;
import dev.cellj.keyed.BlobWriter;
import dev.cellj.keyed.Keys;
import dev.cellj.spi.Utf8;
import dev.cellj.spi.binding.Caller;
import java.security.MessageDigest;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** A bucket as one caller has it. It checks the limits, and moves bodies to and from the store itself. */
final class R2Client implements R2Bucket {
    static final int MAX_KEY_BYTES = 1024;

    private static final int MAX_DELETES = 1000;
    private static final int MAX_PART_NUMBER = 10_000;
    private static final long MAX_PUT_BYTES = 5L << 30;

    private final Caller caller;
    private final Bucket bucket;
    private final Index index;

    R2Client(Caller caller, Bucket bucket) {
        this.caller = caller;
        this.bucket = bucket;
        index = caller.cells(R2Cell.class, Index.class).getByName(bucket.name());
    }

    @Override
    public Optional<R2Object> head(String key) {
        return index.head(checked(key));
    }

    @Override
    public Optional<R2ObjectBody> get(String key, R2GetOptions options) {
        return index.find(checked(key)).map(found -> {
            R2Object object = found.object();
            ByteRange.Span whole = new ByteRange.Span(0, object.size());
            if (!options.onlyIf().holdsOf(Optional.of(object))) {
                return new R2ObjectBody(object, Optional.empty(), whole);
            }
            ByteRange.Span span = options.range()
                    .map(range -> range.within(object.size())
                            .orElseThrow(() -> new CellJException(
                                    ErrorCode.BAD_REQUEST,
                                    "The object has %d bytes, and none of %s.".formatted(object.size(), range))))
                    .orElse(whole);
            return new R2ObjectBody(object, Optional.of(bodyOf(found, span)), span);
        });
    }

    @Override
    public Response serve(String key, Request request) {
        // The key is often a part of the URL, and one that cannot exist is as missing as any other.
        long length = Utf8.length(key);
        return (length < 1 || length > MAX_KEY_BYTES ? Optional.<Index.Found>empty() : index.find(key))
                .map(found -> ObjectResponses.of(found.object(), request.headers(), span -> bodyOf(found, span)))
                .orElseGet(() -> Response.text("Not found.\n").withStatus(404));
    }

    @Override
    public Optional<R2Object> putIf(String key, Body body, R2PutOptions options, R2Condition condition) {
        checked(key);
        Map<Algorithm, MessageDigest> digests = new EnumMap<>(Algorithm.class);
        digests.put(Algorithm.MD5, Algorithm.MD5.newDigest());
        options.checksum().ifPresent(given -> digests.computeIfAbsent(given.algorithm(), Algorithm::newDigest));
        Index.PutResult result = writer(bucket.inlineBytes()).write(body, List.copyOf(digests.values()), content -> {
            Map<Algorithm, String> checksums = new EnumMap<>(Algorithm.class);
            digests.forEach((algorithm, digest) -> checksums.put(algorithm, hex(digest)));
            options.checksum().ifPresent(given -> verify(given, checksums));
            return index.put(
                    new Index.Draft(
                            key,
                            Objects.requireNonNull(checksums.get(Algorithm.MD5)),
                            checksums,
                            options.metadata(),
                            content),
                    condition);
        });
        bucket.learn(result);
        return result.object();
    }

    @Override
    public void delete(Collection<String> keys) {
        index.delete(Keys.check(keys, MAX_KEY_BYTES, MAX_DELETES));
    }

    @Override
    public R2Page list(R2ListOptions options) {
        return index.list(options);
    }

    @Override
    public R2MultipartUpload createMultipartUpload(String key, R2Metadata metadata) {
        return resumeMultipartUpload(key, index.createUpload(checked(key), metadata));
    }

    @Override
    public R2MultipartUpload resumeMultipartUpload(String key, String uploadId) {
        return new OpenUpload(new Index.Upload(checked(key), uploadId));
    }

    Bucket bucket() {
        return bucket;
    }

    private Body bodyOf(Index.Found found, ByteRange.Span span) {
        return BlobStream.bodyOf(found.content(), span.offset(), span.length(), bucket::store, caller);
    }

    private BlobWriter writer(int inlineBytes) {
        return new BlobWriter(caller, bucket::store, index, bucket.blobFolder(), inlineBytes, MAX_PUT_BYTES);
    }

    private static void verify(R2Checksum given, Map<Algorithm, String> actual) {
        if (!given.hex().equals(actual.get(given.algorithm()))) {
            throw new CellJException(
                    ErrorCode.BAD_REQUEST,
                    "The body's %s is %s, not %s. Nothing was stored."
                            .formatted(given.algorithm(), actual.get(given.algorithm()), given.hex()));
        }
    }

    private static String hex(MessageDigest digest) {
        return HexFormat.of().formatHex(digest.digest());
    }

    private static String checked(String key) {
        return Keys.check(key, MAX_KEY_BYTES);
    }

    private final class OpenUpload implements R2MultipartUpload {
        private final Index.Upload upload;

        OpenUpload(Index.Upload upload) {
            this.upload = upload;
        }

        @Override
        public String key() {
            return upload.key();
        }

        @Override
        public String uploadId() {
            return upload.id();
        }

        @Override
        public Part uploadPart(int partNumber, Body body) {
            if (partNumber < 1 || partNumber > MAX_PART_NUMBER) {
                throw new IllegalArgumentException(
                        "A part's number is from 1 to %d, not %d.".formatted(MAX_PART_NUMBER, partNumber));
            }
            index.requireOpen(upload);
            MessageDigest md5 = Algorithm.MD5.newDigest();
            return writer(0).write(body, List.of(md5), content -> {
                Part part = new Part(partNumber, hex(md5));
                index.putPart(upload, part, content);
                return part;
            });
        }

        @Override
        public R2Object complete(List<Part> parts) {
            return index.completeUpload(upload, parts);
        }

        @Override
        public void abort() {
            index.abortUpload(upload);
        }
    }
}
