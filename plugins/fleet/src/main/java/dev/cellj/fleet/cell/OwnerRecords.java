package dev.cellj.fleet.cell;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.ltx.chain.LtxFile;
import dev.cellj.ltx.chain.LtxLayout;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.store.ETag;
import dev.cellj.spi.store.ObjectStore;
import dev.cellj.spi.store.PutOutcome;
import java.io.IOException;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The cells' {@code own.json} in the bucket. Every read is fresh. None is ever deleted. */
record OwnerRecords(ObjectStore store) {
    private static final int ROUNDS = 3;

    /** A record as it was read; without a tag if there is none. */
    record Seen(OwnerRecord record, @Nullable ETag etag) {}

    static String key(CellKey cell) {
        return LtxLayout.home(cell) + "own.json";
    }

    Seen read(CellKey cell) throws IOException {
        return store.get(key(cell))
                .map(object -> new Seen(OwnerRecord.decode(key(cell), object.content()), object.etag()))
                .orElse(new Seen(OwnerRecord.NONE, null));
    }

    /**
     * Changes the record, unless another writer has done so first. An outcome that is not known is settled by reading
     * back. After a failure the change may still land.
     */
    Optional<Seen> change(CellKey cell, Seen from, OwnerRecord to) throws IOException {
        IOException failure = null;
        for (int round = 0; round < ROUNDS; round++) {
            PutOutcome outcome = from.etag == null
                    ? store.create(key(cell), to.encode())
                    : store.replace(key(cell), from.etag, to.encode());
            if (outcome instanceof PutOutcome.Stored(ETag etag)) {
                return Optional.of(new Seen(to, etag));
            }
            if (outcome instanceof PutOutcome.Unknown(IOException cause)) {
                failure = cause;
            }
            Seen now = read(cell);
            if (now.record.epoch() != from.record.epoch()) {
                return Optional.of(now)
                        .filter(seen -> seen.record.epoch() == to.epoch()
                                && seen.record.node().equals(to.node())
                                && seen.record.deletions().equals(to.deletions()));
            }
        }
        throw new IOException(key(cell) + " could not be written: " + failure, failure);
    }

    /** Refuses a cell that has files but no record: its last owner's log may hold more of it. */
    void requireNew(CellKey cell) throws IOException {
        OptionalLong newest = LtxLayout.list(store, cell).stream()
                .map(LtxFile::epoch)
                .mapToLong(epoch -> epoch.number())
                .max();
        if (newest.isPresent() && read(cell).etag == null) {
            throw new CellJException(
                    ErrorCode.CORRUPT_DATA,
                    ("The bucket has files of cell %s, but no %s. Put it back or, once every node that may have owned"
                                    + " the cell has stopped, write {\"node\":\"\",\"epoch\":%d} there.")
                            .formatted(cell, key(cell), newest.getAsLong()));
        }
    }
}
