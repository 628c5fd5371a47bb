package dev.cellj.s3;

import static java.lang.System.Logger.Level.WARNING;

import dev.cellj.spi.store.ObjectContent;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;

/**
 * One object on its way to the bucket: in one request if it fits in a part, and otherwise part by part as it is
 * written. Nothing shows under its key until all of it is there, and a failure discards the parts.
 */
final class Upload extends OutputStream {
    static final int PART_BYTES = 8 << 20;

    private static final int PART_LIMIT = 10_000;
    private static final Duration TIME_TO_JOIN_PARTS = Duration.ofMinutes(1);

    private final S3Client client;
    private final Requests requests;
    private final Bucket bucket;
    private final String key;
    private final String path;
    private final Window window = new Window();
    private final Map<Integer, CompletedPart> parts = new ConcurrentSkipListMap<>();
    private byte[] buffer = new byte[0];
    private int bufferedBytes;
    private int partCount;
    private @Nullable String uploadId;

    Upload(S3Client client, Requests requests, Bucket bucket, String key) {
        this.client = client;
        this.requests = requests;
        this.bucket = bucket;
        this.key = key;
        this.path = bucket.pathOf(key);
    }

    static RequestBody body(byte[] bytes, int length) {
        return RequestBody.fromContentProvider(
                () -> new ByteArrayInputStream(bytes, 0, length), length, "application/octet-stream");
    }

    /** Takes in the content, on this thread. {@link #finish} must follow, unless this throws. */
    void fill(ObjectContent content) throws IOException {
        discardingOnFailure(() -> content.writeTo(this));
    }

    int bufferedBytes() {
        return bufferedBytes;
    }

    boolean hasParts() {
        return uploadId != null;
    }

    void finish() throws IOException {
        if (!hasParts()) {
            requests.write(
                    key,
                    Requests.timeToSend(bufferedBytes),
                    () -> client.putObject(put -> put.bucket(bucket.name()).key(path), body(buffer, bufferedBytes)));
            return;
        }
        discardingOnFailure(() -> {
            sendPart();
            window.finish();
            requests.write(
                    key,
                    TIME_TO_JOIN_PARTS,
                    () -> client.completeMultipartUpload(complete -> complete.bucket(bucket.name())
                            .key(path)
                            .uploadId(uploadId)
                            .multipartUpload(all -> all.parts(parts.values()))));
        });
    }

    @Override
    public void write(int b) throws IOException {
        makeRoom(1);
        buffer[bufferedBytes++] = (byte) b;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        for (int done = 0; done < length; ) {
            int count = makeRoom(length - done);
            System.arraycopy(bytes, offset + done, buffer, bufferedBytes, count);
            bufferedBytes += count;
            done += count;
        }
    }

    /** Returns how many of the wanted bytes now fit in the buffer: at least one. */
    private int makeRoom(int wantedBytes) throws IOException {
        if (bufferedBytes == PART_BYTES) {
            sendPart();
            buffer = new byte[PART_BYTES];
            bufferedBytes = 0;
        }
        int count = Math.min(wantedBytes, PART_BYTES - bufferedBytes);
        if (bufferedBytes + count > buffer.length) {
            buffer = Arrays.copyOf(buffer, Math.clamp(2L * buffer.length, bufferedBytes + count, PART_BYTES));
        }
        return count;
    }

    private void sendPart() throws IOException {
        if (partCount == PART_LIMIT) {
            throw new IOException("%s is larger than the limit of %d parts of %d bytes."
                    .formatted(bucket.urlOf(key), PART_LIMIT, PART_BYTES));
        }
        if (!hasParts()) {
            uploadId = requests.write(
                            key,
                            Duration.ZERO,
                            () -> client.createMultipartUpload(
                                    create -> create.bucket(bucket.name()).key(path)))
                    .uploadId();
        }
        int number = ++partCount;
        RequestBody body = body(buffer, bufferedBytes);
        Duration time = Requests.timeToSend(bufferedBytes);
        window.start(bufferedBytes, () -> {
            String etag = requests.write(
                            key,
                            time,
                            () -> client.uploadPart(
                                    part -> part.bucket(bucket.name())
                                            .key(path)
                                            .uploadId(uploadId)
                                            .partNumber(number),
                                    body))
                    .eTag();
            parts.put(
                    number,
                    CompletedPart.builder().partNumber(number).eTag(etag).build());
        });
    }

    private void discardingOnFailure(Window.Task step) throws IOException {
        try {
            step.run();
        } catch (Throwable e) {
            if (hasParts()) {
                discardParts();
            }
            throw e;
        }
    }

    private void discardParts() {
        window.close();
        try {
            requests.write(
                    key,
                    Duration.ZERO,
                    () -> client.abortMultipartUpload(
                            abort -> abort.bucket(bucket.name()).key(path).uploadId(uploadId)));
        } catch (IOException e) {
            System.getLogger("dev.cellj.s3").log(WARNING, "Parts of " + bucket.urlOf(key) + " may be left over.", e);
        }
    }
}
