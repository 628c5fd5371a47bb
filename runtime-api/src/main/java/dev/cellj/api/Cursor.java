package dev.cellj.api;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * The rows of a statement, read once, as they are asked for. A cursor stays usable across a wait, but is no snapshot.
 * It needs no closing: it ends with the event that opened it.
 */
public interface Cursor extends Iterable<Row> {
    /** The only remaining row. Throws {@link SqlException} if there is none, or more. */
    Row one();

    /** The only remaining row, {@linkplain Row#as as a record}. */
    default <T> T one(Class<T> type) {
        return one().as(type);
    }

    /** The next row, if there is one. The rest are dropped. */
    Optional<Row> first();

    /** The remaining rows. */
    default List<Row> toList() {
        return stream().toList();
    }

    /** The remaining rows, {@linkplain Row#as as records}. */
    default <T> List<T> toList(Class<T> type) {
        return toList(TypeOf.of(type));
    }

    /** As {@link #toList(Class)}, for a generic record. */
    default <T> List<T> toList(TypeOf<T> type) {
        return stream().map(row -> row.as(type)).toList();
    }

    /** The remaining rows, lazily. */
    default Stream<Row> stream() {
        return StreamSupport.stream(spliterator(), false);
    }

    List<String> columnNames();

    /** Rows scanned so far; final once the cursor is drained. */
    long rowsRead();

    /** Rows inserted, updated or deleted, by triggers too. */
    long rowsWritten();
}
