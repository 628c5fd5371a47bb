package dev.cellj.core.storage;

import static java.util.Objects.requireNonNull;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.ListOptions;
import dev.cellj.api.TypeOf;
import dev.cellj.core.limit.Limits;
import dev.cellj.spi.Utf8;
import dev.cellj.values.Values;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/** Keys and CBOR values, in a reserved table that shares the cell's transactions. */
final class KeyValues {
    /** The most that SQLite adds to a row of two columns, and counts against its limit. */
    private static final long ROW_HEADER_BYTES = 9;

    private final CellDatabase database;
    private final Values values;
    private final ReservedTable table;

    KeyValues(CellDatabase database, Values values) {
        this.database = database;
        this.values = values;
        table = new ReservedTable(
                database,
                "_cf_cellj_kv",
                "CREATE TABLE _cf_cellj_kv (key TEXT PRIMARY KEY, value BLOB NOT NULL) WITHOUT ROWID");
    }

    <T> @Nullable T get(String key, TypeOf<T> type) {
        byte[] stored = find(key);
        return stored == null ? null : decode(key, stored, type);
    }

    <T> SequencedMap<String, T> get(Collection<String> keys, TypeOf<T> type) {
        SequencedMap<String, T> found = new LinkedHashMap<>();
        keys.stream().sorted(KeyRange::compare).forEachOrdered(key -> {
            byte[] stored = find(key);
            if (stored != null) {
                found.put(key, decode(key, stored, type));
            }
        });
        return found;
    }

    boolean contains(String key) {
        check(key);
        return table.exists() && database.value("SELECT 1 FROM _cf_cellj_kv WHERE key = ?", key) != null;
    }

    <T> SequencedMap<String, T> list(ListOptions options, TypeOf<T> type) {
        KeyRange range = KeyRange.of(options);
        SequencedMap<String, T> found = new LinkedHashMap<>();
        if (table.exists()) {
            database.forEach("SELECT key, value FROM _cf_cellj_kv " + range.clauses(), range.arguments(), row -> {
                String key = (String) requireNonNull(row[0]);
                found.put(key, decode(key, (byte[]) requireNonNull(row[1]), type));
            });
        }
        return found;
    }

    void put(String key, @Nullable Object value) {
        byte[] encoded = values.encode(value);
        long size = ROW_HEADER_BYTES + check(key) + encoded.length;
        if (size > Limits.ENTRY_BYTES) {
            throw new CellJException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The key '%.100s' and its value take %d bytes, over the limit of %d. Split the value."
                            .formatted(key, size, Limits.ENTRY_BYTES));
        }
        table.create();
        database.execute(
                "INSERT INTO _cf_cellj_kv VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET value = excluded.value",
                key,
                encoded);
    }

    boolean delete(String key) {
        check(key);
        return table.exists()
                && database.execute("DELETE FROM _cf_cellj_kv WHERE key = ?", key)
                                .rowsWritten()
                        > 0;
    }

    private byte @Nullable [] find(String key) {
        check(key);
        return table.exists() ? (byte[]) database.value("SELECT value FROM _cf_cellj_kv WHERE key = ?", key) : null;
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // Read into T. Storage's Javadoc says where a stored null shows.
    private <T> T decode(String key, byte[] stored, TypeOf<T> type) {
        try {
            return (T) values.decode(stored, type.type());
        } catch (CellJException e) {
            throw new CellJException(e.code(), "Key '%.100s': %s".formatted(key, e.getMessage()), e);
        }
    }

    /** Refuses a key that has no UTF-8 form, and returns its length in bytes. */
    private static int check(String key) {
        return Utf8.encode(key, "key").length;
    }
}
