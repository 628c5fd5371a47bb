package dev.cellj.r2;

import dev.cellj.api.CellContext;
import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.Row;
import dev.cellj.api.Sql;
import dev.cellj.api.Storage;
import dev.cellj.api.r2.R2Checksum;
import dev.cellj.api.r2.R2Metadata;
import dev.cellj.api.r2.R2MultipartUpload.Part;
import dev.cellj.keyed.Content;
import dev.cellj.keyed.LooseBlobs;
import java.security.MessageDigest;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.random.RandomGenerator;

/** The rows of a bucket's multipart uploads. Completing one copies nothing: the object is its parts' blobs. */
final class Uploads {
    /** The timer on which the cell must call {@link #abortExpired}. */
    static final String TIMER = "uploads";

    private static final Duration LIFE = Duration.ofDays(7);
    private static final long MIN_PART_BYTES = 5 << 20;
    private static final long MAX_OBJECT_BYTES = 5L << 40;

    private final Storage storage;
    private final Sql sql;
    private final Clock clock;
    private final LooseBlobs looseBlobs;
    private final RandomGenerator random;

    Uploads(CellContext ctx, LooseBlobs looseBlobs, RandomGenerator random) {
        storage = ctx.storage();
        sql = storage.sql();
        clock = ctx.clock();
        this.looseBlobs = looseBlobs;
        this.random = random;
        sql.exec("""
                CREATE TABLE IF NOT EXISTS upload (id TEXT NOT NULL UNIQUE, key TEXT NOT NULL, expires INTEGER NOT NULL, metadata TEXT);
                CREATE TABLE IF NOT EXISTS part (
                  upload TEXT, number INTEGER, etag TEXT NOT NULL, content BLOB NOT NULL, PRIMARY KEY (upload, number)) WITHOUT ROWID""");
    }

    String create(String key, R2Metadata metadata) {
        String id = new UUID(random.nextLong(), random.nextLong()).toString();
        Instant expires = clock.instant().plus(LIFE);
        sql.exec("INSERT INTO upload VALUES (?, ?, ?, ?)", id, key, expires, ObjectTable.toColumn(metadata));
        storage.setTimerNoLaterThan(TIMER, expires);
        return id;
    }

    /** Throws unless the upload is open. */
    R2Metadata metadataOf(Index.Upload upload) {
        return sql.exec("SELECT metadata FROM upload WHERE id = ? AND key = ?", upload.id(), upload.key())
                .first()
                .map(row -> ObjectTable.metadataOf(row.get(0)))
                .orElseThrow(() -> refusal("That key has no such upload. It may have been completed or aborted."));
    }

    void putPart(Index.Upload upload, Part part, Content content) {
        var _ = metadataOf(upload);
        takePart(upload, part.partNumber()).ifPresent(old -> looseBlobs.release(Content.ofColumn(old.get("content"))));
        sql.exec(
                "INSERT INTO part VALUES (?, ?, ?, ?)",
                upload.id(),
                part.partNumber(),
                part.etag(),
                content.toColumn());
    }

    Index.Draft complete(Index.Upload upload, List<Part> parts) {
        R2Metadata metadata = metadataOf(upload);
        MessageDigest digest = R2Checksum.Algorithm.MD5.newDigest();
        List<Content> contents = new ArrayList<>();
        for (Part part :
                parts.stream().sorted(Comparator.comparingInt(Part::partNumber)).toList()) {
            Row row = takePart(upload, part.partNumber())
                    .filter(stored -> stored.getString("etag").equals(part.etag()))
                    .orElseThrow(() -> refusal(
                            "Part " + part.partNumber() + " is listed twice, or was not uploaded with that tag."));
            contents.add(Content.ofColumn(row.get("content")));
            digest.update(HexFormat.of().parseHex(part.etag()));
        }
        checkSizes(contents.stream().map(Content::size).toList());
        end(upload);
        return new Index.Draft(
                upload.key(),
                HexFormat.of().formatHex(digest.digest()) + "-" + parts.size(),
                Map.of(),
                metadata,
                new Content.Stored(contents.stream()
                        .flatMap(content -> content.blobs().stream())
                        .toList()));
    }

    /** Forgets the upload, if it is open, and gives up the parts that it still has. */
    void end(Index.Upload upload) {
        if (sql.exec("DELETE FROM upload WHERE id = ? AND key = ?", upload.id(), upload.key())
                        .rowsWritten()
                > 0) {
            sql.exec("DELETE FROM part WHERE upload = ? RETURNING content", upload.id())
                    .forEach(row -> looseBlobs.release(Content.ofColumn(row.get(0))));
        }
    }

    /** Ends the oldest upload if it is due, and sets the timer for the next. */
    void abortExpired() {
        oldest().filter(row -> row.getLong("expires") <= clock.millis())
                .ifPresent(row -> end(row.as(Index.Upload.class)));
        oldest().ifPresent(row -> storage.setTimerNoLaterThan(TIMER, row.get("expires", Instant.class)));
    }

    private Optional<Row> oldest() {
        return sql.exec("SELECT key, id, expires FROM upload ORDER BY rowid LIMIT 1")
                .first();
    }

    private Optional<Row> takePart(Index.Upload upload, int number) {
        return sql.exec("DELETE FROM part WHERE upload = ? AND number = ? RETURNING etag, content", upload.id(), number)
                .first();
    }

    private static void checkSizes(List<Long> sizes) {
        if (sizes.isEmpty()) {
            throw refusal("An upload needs at least one part.");
        }
        long first = sizes.getFirst();
        if (sizes.size() > 1
                && (first < MIN_PART_BYTES
                        || sizes.getLast() > first
                        || sizes.subList(0, sizes.size() - 1).stream().anyMatch(size -> size != first))) {
            throw refusal(
                    "All parts but the last must have one size of at least %d bytes, and the last no more. Their sizes are %s."
                            .formatted(
                                    MIN_PART_BYTES,
                                    sizes.stream().distinct().limit(10).toList()));
        }
        if (sizes.stream().mapToLong(Long::longValue).sum() > MAX_OBJECT_BYTES) {
            throw new CellJException(ErrorCode.LIMIT_EXCEEDED, "The object would be over the limit of 5 TiB.");
        }
    }

    private static CellJException refusal(String message) {
        return new CellJException(ErrorCode.BAD_REQUEST, message);
    }
}
