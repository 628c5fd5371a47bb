package dev.cellj.log;

import dev.cellj.log.journal.Batch;
import dev.cellj.log.journal.Incarnation;
import dev.cellj.log.journal.Journal;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.store.ObjectStore;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/**
 * Replays a dead incarnation's log into layers, folds them, and seals the log. The log is untouched until all of it is
 * in the chains, so a crash during recovery only means doing it again.
 */
final class Recovery {
    private final ObjectStore store;
    private final Catalog catalog;
    private final LogLimits limits;
    private final Map<CellKey, CellHistory> cells = new HashMap<>();
    private long memoryBytes;

    private Recovery(ObjectStore store, Catalog catalog, LogLimits limits) {
        this.store = store;
        this.catalog = catalog;
        this.limits = limits;
    }

    static void recoverDeadLogs(Journal journal, ObjectStore store, Catalog catalog, LogLimits limits)
            throws IOException {
        for (Incarnation dead : journal.dead()) {
            Recovery recovery = new Recovery(store, catalog, limits);
            journal.replay(dead, batch -> recovery.add(Batch.entries(batch, dead)));
            recovery.fold();
            journal.seal(dead);
        }
    }

    private void add(ByteBuffer entries) throws IOException {
        while (entries.hasRemaining()) {
            Entry entry = Entry.decode(entries);
            memoryBytes += cells.computeIfAbsent(entry.cell(), CellHistory::new).add(entry);
            catalog.note(entry);
        }
        if (memoryBytes >= limits.maxMemoryBytes()) {
            fold();
        }
    }

    private void fold() throws IOException {
        Fold.write(store, cells.values(), freed -> memoryBytes -= freed);
        catalog.publish();
        cells.clear();
    }
}
