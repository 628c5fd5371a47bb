package dev.cellj.fleet.cell;

import dev.cellj.fleet.cell.Holdings.Holding;
import dev.cellj.fleet.cell.OwnerRecord.Deletion;
import dev.cellj.ltx.chain.LtxLayout;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.store.ObjectInfo;
import dev.cellj.spi.store.ObjectStore;
import java.io.IOException;
import java.util.List;

/**
 * Deletes a cell or facet with one write of {@code own.json}, which says from which epoch on its files count. The older
 * ones are then only garbage, and so is whatever a recovery or a dead owner's late write adds to them.
 */
record Eraser(ObjectStore store, Holdings holdings) {
    void delete(CellKey key, Holding holding) throws IOException {
        holding.changing.lock();
        try {
            List<Deletion> earlier = holding.seen.record().deletions();
            if (earlier.size() == OwnerRecord.REMEMBERED_DELETIONS) {
                // The oldest is about to be forgotten, and a crash may have cut it short.
                collect(earlier.getFirst());
            }
            record(key, holding);
            collect(holding.seen.record().deletions().getLast());
        } finally {
            holding.changing.unlock();
        }
    }

    private void record(CellKey key, Holding holding) throws IOException {
        try {
            holding.seen = new OwnerRecords(store)
                    .change(key.root(), holding.seen, holding.seen.record().withDeleted(key))
                    .orElseThrow(() -> new IOException("Another node has taken " + key.root()));
        } catch (IOException | RuntimeException e) {
            // The change may yet land, and hide what is written meanwhile. Acquiring the cell again settles that.
            holdings.abandon(key.root(), holding);
            throw e;
        }
    }

    private void collect(Deletion deletion) throws IOException {
        CellKey key = new CellKey(deletion.key());
        store.delete(store.listAll(LtxLayout.home(key)).stream()
                .map(ObjectInfo::key)
                .filter(object -> !object.equals(OwnerRecords.key(key)))
                .filter(object -> LtxLayout.parse(object, 0)
                        .map(file -> file.epoch().number() < deletion.since())
                        .orElse(true))
                .toList());
    }
}
