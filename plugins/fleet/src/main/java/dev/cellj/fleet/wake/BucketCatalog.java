package dev.cellj.fleet.wake;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.log.Catalog;
import dev.cellj.ltx.chain.LtxLayout;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.lease.Epoch;
import dev.cellj.spi.storage.CellStream;
import dev.cellj.spi.store.ObjectContent;
import dev.cellj.spi.store.ObjectStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Names and wake times as objects of their own, which stay true when a cell changes hands.
 *
 * <p>A cell's wake time always has an entry with exactly that time, or is in a log that has yet to be folded. An entry
 * is deleted only after its replacement is stored. One that is left behind costs the {@link Waker} one look.
 */
public final class BucketCatalog implements Catalog {
    /** Past this the oldest entry is forgotten, and so left behind. */
    private static final int REMEMBERED_ENTRIES = 1_000_000;

    private final ObjectStore store;
    private final String watcher;
    private final boolean deletesEntries;

    // Guarded by this.
    private final LinkedHashMap<CellKey, WakeEntry> newest = new LinkedHashMap<>();
    private final Map<CellKey, WakeEntry> unpublished = new HashMap<>();
    private final Map<CellKey, String> names = new HashMap<>();
    private final List<WakeEntry> replaced = new ArrayList<>();
    /** What the last publication took, and so may be in the bucket. */
    private Map<CellKey, WakeEntry> attempted = Map.of();

    private BucketCatalog(ObjectStore store, String watcher, boolean deletesEntries) {
        this.store = store;
        this.watcher = watcher;
        this.deletesEntries = deletesEntries;
    }

    public static BucketCatalog ofLiveNode(ObjectStore store, String name) {
        return new BucketCatalog(store, name, /* deletesEntries= */ true);
    }

    /** It only adds, since another recovery of the same log may have stopped at an earlier commit. */
    public static BucketCatalog ofDeadNode(ObjectStore store, String name) {
        return new BucketCatalog(store, name, /* deletesEntries= */ false);
    }

    @Override
    public synchronized void note(CellKey cell, Epoch epoch, long txid, long wakeAtMillis, @Nullable String name) {
        if (name != null) {
            names.put(cell, name);
        }
        WakeEntry known = newest.get(cell);
        if (known != null && known.dueMillis() == wakeAtMillis && known.epoch().equals(epoch)) {
            return;
        }
        retire(cell);
        if (wakeAtMillis != CellStream.NEVER) {
            WakeEntry entry = new WakeEntry(cell, wakeAtMillis, epoch, txid, watcher);
            newest.put(cell, entry);
            unpublished.put(cell, entry);
            if (newest.size() > REMEMBERED_ENTRIES) {
                newest.pollFirstEntry();
            }
        }
    }

    /** Called by one thread at a time. */
    @Override
    public void publish() throws IOException {
        Map<CellKey, WakeEntry> entries;
        Map<CellKey, String> named;
        List<WakeEntry> obsolete;
        synchronized (this) {
            entries = new HashMap<>(unpublished);
            attempted = entries;
            named = new HashMap<>(names);
            obsolete = List.copyOf(replaced);
        }
        Map<String, ObjectContent> objects = new LinkedHashMap<>();
        entries.values().forEach(entry -> objects.put(entry.key(), _ -> {}));
        named.forEach((cell, name) -> objects.put(nameKey(cell), out -> out.write(name.getBytes(UTF_8))));
        store.putAll(objects);
        store.delete(obsolete.stream().map(WakeEntry::key).toList());
        synchronized (this) {
            entries.forEach(unpublished::remove);
            named.forEach(names::remove);
            replaced.subList(0, obsolete.size()).clear();
            attempted = Map.of();
        }
    }

    /** The cell has been deleted. */
    public synchronized void forget(CellKey cell) {
        names.remove(cell);
        retire(cell);
    }

    public synchronized Optional<String> unpublishedName(CellKey cell) {
        return Optional.ofNullable(names.get(cell));
    }

    public Optional<String> name(CellKey cell) throws IOException {
        return store.get(nameKey(cell)).map(object -> new String(object.content(), UTF_8));
    }

    private void retire(CellKey cell) {
        WakeEntry old = newest.remove(cell);
        WakeEntry waiting = unpublished.remove(cell);
        if (old != null && deletesEntries && (!old.equals(waiting) || old.equals(attempted.get(cell)))) {
            replaced.add(old);
        }
    }

    public static String nameKey(CellKey cell) {
        return LtxLayout.home(cell) + "name";
    }
}
