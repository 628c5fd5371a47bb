package dev.cellj.log;

import dev.cellj.spi.CellKey;
import dev.cellj.spi.lease.Epoch;
import dev.cellj.spi.storage.CellStream;
import dev.cellj.spi.storage.StoredCell;
import dev.cellj.spi.store.ObjectStore;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** The catalog of a node that is alone in its store: two indexes, each of which takes one file for a whole fold. */
final class IndexCatalog implements Catalog {
    private final Index names;
    private final Index wakes;

    /** All of {@link #wakes}, so that a commit which leaves its cell's wake time alone costs one look-up. */
    private final Map<CellKey, Long> wakeTimes = new ConcurrentHashMap<>();

    IndexCatalog(ObjectStore store) throws IOException {
        names = new Index(store, "index/names/");
        wakes = new Index(store, "index/wake/");
        // This also verifies the files before anything in them is parsed.
        wakes.rewrite();
        wakes.forEach((cell, millis) -> wakeTimes.put(new CellKey(cell), Long.valueOf(millis)));
    }

    @Override
    public void note(CellKey cell, Epoch epoch, long txid, long wakeAtMillis, @Nullable String name) {
        if (wakeAtMillis != wakeTimes.getOrDefault(cell, CellStream.NEVER)) {
            setWake(cell, wakeAtMillis);
        }
        if (name != null) {
            names.set(cell, name);
        }
    }

    void forget(CellKey cell) {
        if (cell.depth() == 0) {
            names.set(cell, null);
        }
        if (wakeTimes.containsKey(cell)) {
            setWake(cell, CellStream.NEVER);
        }
    }

    @Override
    public void publish() throws IOException {
        wakes.publish();
        names.publish();
    }

    void forEachWake(ObjLongConsumer<CellKey> visitor) {
        wakeTimes.forEach(visitor::accept);
    }

    List<StoredCell> withNames(List<CellKey> cells) throws IOException {
        Map<String, Optional<String>> found = new HashMap<>();
        cells.forEach(cell -> found.put(cell.value(), Optional.empty()));
        names.forEach((cell, name) -> found.replace(cell, Optional.of(name)));
        return cells.stream()
                .map(cell -> new StoredCell(cell, found.getOrDefault(cell.value(), Optional.empty())))
                .toList();
    }

    private void setWake(CellKey cell, long millis) {
        if (millis == CellStream.NEVER) {
            wakeTimes.remove(cell);
            wakes.set(cell, null);
        } else {
            wakeTimes.put(cell, millis);
            wakes.set(cell, Long.toString(millis));
        }
    }
}
