package dev.cellj.keyed;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A value: in its row, or in blobs of the object store, which never change. */
public sealed interface Content {
    /** SQL that gives the column {@code content} only if it names blobs, and so loads no large value. */
    String BLOBS_ONLY = "CASE typeof(content) WHEN 'text' THEN content END";

    /** Reads what {@link #toColumn} gave. NULL is a value that is empty, or was not selected. */
    static Content ofColumn(@Nullable Object column) {
        return switch (column) {
            case byte[] bytes -> new Inline(bytes);
            case String lines ->
                new Stored(lines.lines()
                        .map(line -> line.split(" ", 2))
                        .map(fields -> new Blob(fields[1], Long.parseLong(fields[0])))
                        .toList());
            case null, default -> new Inline(new byte[0]);
        };
    }

    long size();

    List<Blob> blobs();

    /** The bytes themselves, or text with a line for each blob: its size, a space and its key. */
    Object toColumn();

    /** A value in its row. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Inline(byte[] bytes) implements Content {
        @Override
        public long size() {
            return bytes.length;
        }

        @Override
        public List<Blob> blobs() {
            return List.of();
        }

        @Override
        public Object toColumn() {
            return bytes;
        }
    }

    /** A value that is its blobs, end to end. */
    record Stored(List<Blob> blobs) implements Content {
        @Override
        public long size() {
            return blobs.stream().mapToLong(Blob::size).sum();
        }

        @Override
        public Object toColumn() {
            return blobs.stream().map(blob -> blob.size + " " + blob.key).collect(Collectors.joining("\n"));
        }
    }

    /** An object of the store. */
    record Blob(String key, long size) {}
}
