package dev.cellj.log;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.stream.Collectors.joining;

import dev.cellj.ltx.chain.LtxLayout;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.store.ObjectStore;
import dev.cellj.spi.store.StoredObject;
import dev.cellj.spi.time.Timekeeper;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Erases cells of which the log holds nothing and that nobody writes to.
 *
 * <p>A durable marker names the cells before their first file goes, and is durably gone before any of them opens again.
 * Whoever finds the marker finishes the job, so no part of a cell is ever seen. Deletions that come together share one
 * marker, and run on a thread of their own. One that fails stays unfinished, and is tried again when its cell is used.
 */
final class Deletions implements AutoCloseable {
    private static final String FOLDER = "deleting/";
    private static final String MARKER = FOLDER + "cells";

    private final ObjectStore store;
    private final Folders folders;
    private final IndexCatalog catalog;

    private final Set<CellKey> unfinished = ConcurrentHashMap.newKeySet();
    private final Chore chore;

    /** Finishes what the last process left. */
    Deletions(ObjectStore store, Folders folders, IndexCatalog catalog, Timekeeper time) throws IOException {
        this.store = store;
        this.folders = folders;
        this.catalog = catalog;
        this.chore = new Chore(time, "cellj-delete", this::run);
        Optional<StoredObject> marker = store.get(MARKER);
        if (marker.isPresent()) {
            new String(marker.get().content(), US_ASCII)
                    .lines()
                    .map(CellKey::new)
                    .forEach(unfinished::add);
            run();
        } else {
            // The last process may have died before the marker's removal was durable.
            folders.erase(FOLDER);
        }
    }

    /** Whether deleting the one deletes the other. */
    private static boolean includes(CellKey deleted, CellKey cell) {
        return cell.equals(deleted) || cell.value().startsWith(deleted + "/");
    }

    CompletableFuture<Void> delete(CellKey cell) {
        unfinished.add(cell);
        return chore.request();
    }

    /** Completes once the cell is no longer half deleted; empty if it is not. */
    Optional<CompletableFuture<Void>> whenFinished(CellKey cell) {
        return !unfinished.isEmpty() && unfinished.stream().anyMatch(deleted -> includes(deleted, cell))
                ? Optional.of(chore.request())
                : Optional.empty();
    }

    @Override
    public void close() {
        chore.close();
    }

    private void run() throws IOException {
        List<CellKey> cells = List.copyOf(unfinished);
        if (cells.isEmpty()) {
            return;
        }
        byte[] marker =
                cells.stream().map(CellKey::value).collect(joining("\n")).getBytes(US_ASCII);
        store.put(MARKER, out -> out.write(marker));
        for (CellKey cell : cells) {

            folders.erase(LtxLayout.home(cell));
            catalog.forget(cell);
        }
        catalog.publish();
        folders.erase(FOLDER);
        cells.forEach(unfinished::remove);
    }
}
