package dev.cellj.r2;

import dev.cellj.api.Body;
import dev.cellj.api.CellContext;
import dev.cellj.api.Cursor;
import dev.cellj.api.Row;
import dev.cellj.api.Sql;
import dev.cellj.api.r2.R2Checksum;
import dev.cellj.api.r2.R2ListOptions;
import dev.cellj.api.r2.R2Metadata;
import dev.cellj.api.r2.R2Object;
import dev.cellj.api.r2.R2Page;
import dev.cellj.keyed.Content;
import dev.cellj.keyed.Keys;
import dev.cellj.keyed.LooseBlobs;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The rows of a bucket's objects. */
final class ObjectTable {
    private static final String COLUMNS = "key, size, etag, version, uploaded, md5, algorithm, checksum, metadata";
    private static final String BELOW_END = " AND " + Keys.BELOW_END_OF_PREFIX + " ORDER BY key LIMIT ?3";
    private static final String FROM_KEY = "SELECT " + COLUMNS + " FROM object WHERE key >= ?2" + BELOW_END;
    private static final String PAST_PREFIX = "SELECT " + COLUMNS + " FROM object WHERE key >= ?2 || x'ff'" + BELOW_END;
    /** How far a listing with a delimiter reads before it knows that it need not jump. */
    private static final int FIRST_STEP_ROWS = 2;

    private final Sql sql;
    private final Clock clock;
    private final LooseBlobs looseBlobs;
    private final RandomGenerator versions;

    ObjectTable(CellContext ctx, LooseBlobs looseBlobs, RandomGenerator seeds) {
        sql = ctx.storage().sql();
        clock = ctx.clock();
        this.looseBlobs = looseBlobs;
        versions = new SplittableRandom(seeds.nextLong());
        // The content is last, so that a listing reads none of it.
        sql.exec("""
                CREATE TABLE IF NOT EXISTS object (
                  key TEXT NOT NULL UNIQUE, size INTEGER NOT NULL, etag TEXT NOT NULL, version TEXT NOT NULL, uploaded INTEGER NOT NULL,
                  md5 TEXT, algorithm TEXT, checksum TEXT, metadata TEXT, content BLOB NOT NULL)""");
    }

    /** Null, which is by far the commonest, for none. */
    static @Nullable String toColumn(R2Metadata metadata) {
        return metadata.equals(R2Metadata.none()) ? null : Body.ofJson(metadata).text();
    }

    static R2Metadata metadataOf(@Nullable Object column) {
        return column instanceof String json ? Body.of(json).json(R2Metadata.class) : R2Metadata.none();
    }

    Optional<R2Object> head(String key) {
        return sql.exec("SELECT " + COLUMNS + " FROM object WHERE key = ?", key)
                .first()
                .map(row -> objectOf(row, metadataOf(row.get("metadata"))));
    }

    Optional<Index.Found> find(String key) {
        return sql.exec("SELECT " + COLUMNS + ", content FROM object WHERE key = ?", key)
                .first()
                .map(row -> new Index.Found(
                        objectOf(row, metadataOf(row.get("metadata"))), Content.ofColumn(row.get("content"))));
    }

    R2Object put(Index.Draft draft) {
        R2Object object = new R2Object(
                draft.key(),
                draft.content().size(),
                draft.etag(),
                HexFormat.of().toHexDigits(versions.nextLong()),
                Instant.ofEpochMilli(clock.millis()),
                draft.checksums(),
                draft.metadata());
        Optional<R2Checksum.Algorithm> given = draft.checksums().keySet().stream()
                .filter(algorithm -> algorithm != R2Checksum.Algorithm.MD5)
                .findAny();
        release(sql.exec("SELECT " + Content.BLOBS_ONLY + " FROM object WHERE key = ?", draft.key()));
        sql.exec(
                """
                INSERT INTO object VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10) ON CONFLICT (key) DO UPDATE
                SET (size, etag, version, uploaded, md5, algorithm, checksum, metadata, content) = (?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)""",
                object.key(),
                object.size(),
                object.etag(),
                object.version(),
                object.uploaded(),
                draft.checksums().get(R2Checksum.Algorithm.MD5),
                given,
                given.map(draft.checksums()::get),
                toColumn(draft.metadata()),
                draft.content().toColumn());
        return object;
    }

    void delete(String key) {
        release(sql.exec("DELETE FROM object WHERE key = ? RETURNING " + Content.BLOBS_ONLY, key));
    }

    /** Jumps over the keys of each delimited prefix, so a page costs the same however many they are. */
    R2Page list(R2ListOptions options) {
        List<R2Object> objects = new ArrayList<>();
        List<String> prefixes = new ArrayList<>();
        String last = options.cursor().map(Keys::keyOf).orElse(options.startAfter());
        int step = options.delimiter().isEmpty() ? options.limit() + 1 : FIRST_STEP_ROWS;
        while (true) {
            List<Row> rows = groupOf(last, options).equals(Optional.of(last))
                    ? sql.exec(PAST_PREFIX, options.prefix(), last, step).toList()
                    : sql.exec(FROM_KEY, options.prefix(), Keys.start(options.prefix(), last), step)
                            .toList();
            Optional<String> group = Optional.empty();
            for (int i = 0; i < rows.size() && group.isEmpty(); i++) {
                if (objects.size() + prefixes.size() == options.limit()) {
                    return new R2Page(objects, prefixes, Optional.of(Keys.cursorAfter(last)));
                }
                Row row = rows.get(i);
                group = groupOf(row.getString(0), options);
                last = group.orElse(row.getString(0));
                group.ifPresentOrElse(
                        prefixes::add,
                        () -> objects.add(
                                objectOf(row, metadataOf(options.includesMetadata() ? row.get("metadata") : null))));
            }
            if (group.isEmpty() && rows.size() < step) {
                return new R2Page(objects, prefixes, Optional.empty());
            }
            step = group.isEmpty() ? 2 * step : FIRST_STEP_ROWS;
        }
    }

    /** The delimited prefix that stands for the key, if one does. */
    private static Optional<String> groupOf(String key, R2ListOptions options) {
        int at = options.delimiter().isEmpty() || !key.startsWith(options.prefix())
                ? -1
                : key.indexOf(options.delimiter(), options.prefix().length());
        return at < 0
                ? Optional.empty()
                : Optional.of(key.substring(0, at + options.delimiter().length()));
    }

    private void release(Cursor contents) {
        contents.forEach(row -> looseBlobs.release(Content.ofColumn(row.get(0))));
    }

    private static R2Object objectOf(Row row, R2Metadata metadata) {
        Map<R2Checksum.Algorithm, String> checksums = new EnumMap<>(R2Checksum.Algorithm.class);
        if (row.get("md5") instanceof String md5) {
            checksums.put(R2Checksum.Algorithm.MD5, md5);
        }
        if (row.get("checksum") instanceof String checksum) {
            checksums.put(row.get("algorithm", R2Checksum.Algorithm.class), checksum);
        }
        return new R2Object(
                row.getString("key"),
                row.getLong("size"),
                row.getString("etag"),
                row.getString("version"),
                row.get("uploaded", Instant.class),
                checksums,
                metadata);
    }
}
