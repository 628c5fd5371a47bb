package dev.cellj.s3;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;

/**
 * A range of one object, fetched piece by piece, so that its reader touches no socket and holds no connection. A piece
 * that breaks off is resumed. Every piece has the tag of the first: if the object changes, reading fails.
 */
final class Download extends InputStream {
    static final int FIRST_PIECE_BYTES = 1 << 20;

    private static final int PIECE_LIMIT_BYTES = 8 << 20;
    private static final Pattern CONTENT_RANGE = Pattern.compile("bytes (\\d{1,18})-\\d+/(\\d{1,18})");

    private final S3Client client;
    private final Requests requests;
    private final Bucket bucket;
    private final String key;
    private final long start;
    private long next;
    private long end;
    private @Nullable String etag;
    private ByteBuffer piece = ByteBuffer.allocate(0);

    /** Fetches the first piece, so that a missing object shows at once. */
    Download(S3Client client, Requests requests, Bucket bucket, String key, long offset, long length)
            throws IOException {
        if (offset < 0 || length < 0) {
            throw new IllegalArgumentException("Cannot read " + length + " bytes at " + offset + " of '" + key + "'.");
        }
        this.client = client;
        this.requests = requests;
        this.bucket = bucket;
        this.key = key;
        this.start = offset;
        this.next = offset;
        this.end = offset + Math.min(length, Long.MAX_VALUE - offset);
        try {
            fetchPiece();
        } catch (IOException e) {
            if (!Requests.hasStatus(e, 416)) {
                throw e;
            }
            end = offset;
        }
    }

    @Override
    public int read() throws IOException {
        return hasMore() ? Byte.toUnsignedInt(piece.get()) : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, into.length);
        if (length == 0) {
            return 0;
        }
        if (!hasMore()) {
            return -1;
        }
        int count = Math.min(length, piece.remaining());
        piece.get(into, offset, count);
        return count;
    }

    private boolean hasMore() throws IOException {
        if (!piece.hasRemaining() && next < end) {
            fetchPiece();
        }
        return piece.hasRemaining();
    }

    private void fetchPiece() throws IOException {
        long from = next;
        // HTTP has no empty range. Pieces grow, so that a short read wastes little and a long one makes few requests.
        int wanted = Math.clamp(end - from, 1, Math.clamp(from - start, FIRST_PIECE_BYTES, PIECE_LIMIT_BYTES));
        GetObjectRequest request = GetObjectRequest.builder()
                .bucket(bucket.name())
                .key(bucket.pathOf(key))
                .range("bytes=" + from + "-" + (from + Math.min(wanted - 1, Long.MAX_VALUE - from)))
                .build();
        Piece got = requests.read(key, Duration.ZERO, () -> receive(client.getObject(request), from, wanted));
        if (etag != null && !etag.equals(got.etag())) {
            throw new IOException(bucket.urlOf(key) + " was replaced while it was being read.");
        }
        etag = got.etag();
        end = Math.min(end, got.objectBytes());
        piece = got.bytes().limit(Math.clamp(end - from, 0, got.bytes().limit()));
        next = from + piece.limit();
    }

    private Piece receive(ResponseInputStream<GetObjectResponse> body, long from, int wanted) throws IOException {
        try (body) {
            GetObjectResponse response = body.response();
            Matcher range = CONTENT_RANGE.matcher(String.valueOf(response.contentRange()));
            boolean ranged = range.matches();
            long first = ranged ? Long.parseLong(range.group(1)) : 0;
            long objectBytes = ranged ? Long.parseLong(range.group(2)) : response.contentLength();
            if (objectBytes > 0 && (first != from || (!ranged && objectBytes > wanted))) {
                body.abort();
                throw new ProtocolException("The store ignored the byte range asked of " + bucket.urlOf(key) + ".");
            }
            return new Piece(
                    readSome(body, Math.clamp(objectBytes - from, 0, wanted)),
                    S3Store.tagOf(response.eTag()),
                    objectBytes);
        }
    }

    /** Fewer bytes if the connection breaks, but fails if none came. */
    private static ByteBuffer readSome(InputStream body, int length) throws IOException {
        byte[] bytes = new byte[length];
        int filled = 0;
        try {
            while (filled < length) {
                int count = body.read(bytes, filled, length - filled);
                if (count < 0) {
                    throw new EOFException("The store's answer ended early.");
                }
                filled += count;
            }
        } catch (IOException e) {
            if (filled == 0) {
                throw e;
            }
        }
        return ByteBuffer.wrap(bytes, 0, filled);
    }

    private record Piece(ByteBuffer bytes, String etag, long objectBytes) {}
}
