package dev.cellj.s3;

import dev.cellj.spi.store.ETag;
import dev.cellj.spi.store.ObjectContent;
import dev.cellj.spi.store.ObjectInfo;
import dev.cellj.spi.store.ObjectStore;
import dev.cellj.spi.store.PutOutcome;
import dev.cellj.spi.store.StoredObject;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.DeleteObjectsRequest;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.ObjectIdentifier;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.S3Error;

/**
 * A bucket that is reached by S3's protocol.
 *
 * <p>A conditional write is sent once, because a second try could be refused for the success of the first. Callers'
 * threads write an object's content and otherwise only wait: they use no socket, and their interrupts are ignored.
 */
final class S3Store implements ObjectStore {
    /** For a store to list or delete a full page of objects. */
    private static final Duration TIME_FOR_A_PAGE = Duration.ofSeconds(10);

    private final Sdk sdk;
    private final S3Client client;
    private final Bucket bucket;
    private final Requests requests;

    private S3Store(Sdk sdk, Bucket bucket, Duration patience) {
        this.sdk = sdk;
        this.client = sdk.client();
        this.bucket = bucket;
        this.requests = new Requests(bucket, patience);
    }

    static ObjectStore open(S3Settings settings, Duration patience) {
        return new S3Store(Sdk.connect(settings), settings.bucket(), patience);
    }

    @Override
    public Optional<StoredObject> get(String key) throws IOException {
        GetObjectRequest request = GetObjectRequest.builder()
                .bucket(bucket.name())
                .key(bucket.pathOf(key))
                .build();
        try {
            return Optional.of(requests.read(key, Duration.ZERO, () -> {
                try (ResponseInputStream<GetObjectResponse> body = client.getObject(request)) {
                    return new StoredObject(
                            body.readAllBytes(), new ETag(tagOf(body.response().eTag())));
                }
            }));
        } catch (NoSuchFileException _) {
            return Optional.empty();
        }
    }

    @Override
    public InputStream read(String key, long offset, long length) throws IOException {
        return new Download(client, requests, bucket, key, offset, length);
    }

    @Override
    public void put(String key, ObjectContent content) throws IOException {
        filled(key, content).finish();
    }

    @Override
    public void putAll(Map<String, ObjectContent> objects) throws IOException {
        try (Window window = new Window()) {
            for (Map.Entry<String, ObjectContent> object : objects.entrySet()) {
                Upload upload = filled(object.getKey(), object.getValue());
                if (upload.hasParts()) {
                    upload.finish();
                } else {
                    window.start(upload.bufferedBytes(), upload::finish);
                }
            }
            window.finish();
        }
    }

    @Override
    public PutOutcome create(String key, byte[] content) {
        return putIf(key, PutObjectRequest.builder().ifNoneMatch("*"), content);
    }

    @Override
    public PutOutcome replace(String key, ETag expected, byte[] content) {
        return putIf(key, PutObjectRequest.builder().ifMatch(expected.value()), content);
    }

    @Override
    public List<ObjectInfo> list(String folder, String after, int limit) throws IOException {
        ListObjectsV2Request.Builder next = ListObjectsV2Request.builder()
                .bucket(bucket.name())
                .prefix(bucket.pathOfFolder(folder))
                .startAfter(after.isEmpty() ? null : bucket.prefix() + after)
                .encodingType(EncodingType.URL);
        List<ObjectInfo> objects = new ArrayList<>();
        // A store may cut a page short, but to our caller a short page is the last.
        while (objects.size() < limit) {
            ListObjectsV2Request request =
                    next.maxKeys(Math.min(limit - objects.size(), PAGE_SIZE)).build();
            ListObjectsV2Response page = requests.read(folder, TIME_FOR_A_PAGE, () -> client.listObjectsV2(request));
            page.contents().stream()
                    // Consoles make these to show empty folders.
                    .filter(object -> !object.key().endsWith("/"))
                    .forEach(object -> objects.add(new ObjectInfo(bucket.keyOf(object.key()), object.size())));
            if (!Boolean.TRUE.equals(page.isTruncated())) {
                break;
            }
            if (page.nextContinuationToken() == null) {
                throw new IOException("The list of " + bucket.urlOf(folder) + " is cut short, with no way to go on.");
            }
            next.startAfter(null).continuationToken(page.nextContinuationToken());
        }
        return objects;
    }

    @Override
    public void delete(List<String> keys) throws IOException {
        List<ObjectIdentifier> objects = keys.stream()
                .map(key -> ObjectIdentifier.builder().key(bucket.pathOf(key)).build())
                .toList();
        try (Window window = new Window()) {
            for (int first = 0; first < keys.size(); first += PAGE_SIZE) {
                String firstKey = keys.get(first);
                List<ObjectIdentifier> page = objects.subList(first, Math.min(keys.size(), first + PAGE_SIZE));
                window.start(0, () -> requests.write(firstKey, TIME_FOR_A_PAGE, () -> deletePage(page)));
            }
            window.finish();
        }
    }

    @Override
    public void close() {
        requests.close();
        sdk.close();
    }

    static String tagOf(@Nullable String header) throws IOException {
        if (header == null || header.isEmpty()) {
            throw new IOException("The store's answer has no ETag.");
        }
        return header;
    }

    private Upload filled(String key, ObjectContent content) throws IOException {
        Upload upload = new Upload(client, requests, bucket, key);
        upload.fill(content);
        return upload;
    }

    private PutOutcome putIf(String key, PutObjectRequest.Builder condition, byte[] content) {
        PutObjectRequest request =
                condition.bucket(bucket.name()).key(bucket.pathOf(key)).build();
        try {
            return new PutOutcome.Stored(new ETag(requests.writeOnce(
                    key,
                    Requests.timeToSend(content.length),
                    () -> tagOf(client.putObject(request, Upload.body(content, content.length))
                            .eTag()))));
        } catch (NoSuchFileException _) {
            return new PutOutcome.Refused();
        } catch (IOException e) {
            return Requests.hasStatus(e, 412) ? new PutOutcome.Refused() : new PutOutcome.Unknown(e);
        }
    }

    /** The store answers 200 even if it kept some of the objects. */
    private List<ObjectIdentifier> deletePage(List<ObjectIdentifier> page) throws IOException {
        DeleteObjectsRequest request = DeleteObjectsRequest.builder()
                .bucket(bucket.name())
                .delete(delete -> delete.objects(page).quiet(true))
                .build();
        for (S3Error error : client.deleteObjects(request).errors()) {
            if (!"NoSuchKey".equals(error.code())) {
                throw new IOException(
                        "%s was not deleted: %s (%s).".formatted(error.key(), error.message(), error.code()));
            }
        }
        return page;
    }
}
