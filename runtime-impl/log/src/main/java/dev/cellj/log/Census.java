package dev.cellj.log;

import dev.cellj.ltx.chain.LtxLayout;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.store.ObjectInfo;
import dev.cellj.spi.store.ObjectStore;
import java.io.IOException;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Says which cells exist. It asks memory before the store, since a fold moves commits in that direction. */
public final class Census {
    private final ObjectStore store;
    private final Histories histories;

    Census(ObjectStore store, Histories histories) {
        this.store = store;
        this.histories = histories;
    }

    /** Whether this node knows of a commit without asking the store, as it does of each that it has yet to fold. */
    public boolean knows(CellKey cell) {
        return histories.find(cell).filter(CellHistory::isKnownToExist).isPresent();
    }

    /** The first cells that it {@link #knows}, as {@link #list} selects them. */
    public List<CellKey> known(String prefix, String after, int limit) {
        return histories
                .matching(key -> key.value().startsWith(prefix) && key.value().compareTo(after) > 0 && key.depth() == 0)
                .stream()
                .filter(CellHistory::isKnownToExist)
                .map(CellHistory::key)
                .sorted()
                .limit(limit)
                .toList();
    }

    boolean exists(CellKey cell) throws IOException {
        return knows(cell) || !store.list(LtxLayout.folder(cell), "", 1).isEmpty();
    }

    /** See {@link dev.cellj.spi.storage.CellStorage#list}. */
    public List<CellKey> list(String prefix, String after, int limit) throws IOException {
        Predicate<String> wanted = key -> key.startsWith(prefix) && key.compareTo(after) > 0;
        NavigableSet<CellKey> found = new TreeSet<>(known(prefix, after, limit));
        String last = addStored(prefix, prefix.compareTo(after) > 0 ? prefix : after, wanted, limit, found);
        // The store has "a-b/" before "a/", so cells whose keys start the last one may be yet to come.
        for (int end = 1; end < last.length(); end++) {
            String key = last.substring(0, end);
            if (last.charAt(end) < '/' && wanted.test(key) && CellKey.isValid(key) && exists(new CellKey(key))) {
                found.add(new CellKey(key));
            }
        }
        return found.stream().limit(limit).toList();
    }

    /** Adds up to {@code limit} cells in the store's order, and returns the last; empty if there are no more. */
    private String addStored(
            String prefix, String from, Predicate<String> wanted, int limit, NavigableSet<CellKey> found)
            throws IOException {
        String cursor = LtxLayout.CELLS + from;
        String last = "";
        int added = 0;
        while (true) {
            List<ObjectInfo> page = store.list(LtxLayout.CELLS, cursor, ObjectStore.PAGE_SIZE);
            for (ObjectInfo object : page) {
                cursor = object.key();
                if (!cursor.startsWith(prefix, LtxLayout.CELLS.length())) {
                    return "";
                }
                String key = cursor.split("/", 3)[1];
                if (!key.equals(last)
                        && wanted.test(key)
                        && CellKey.isValid(key)
                        && cursor.startsWith(LtxLayout.folder(new CellKey(key)))) {
                    found.add(new CellKey(key));
                    last = key;
                    if (++added >= limit) {
                        return last;
                    }
                }
            }
            if (page.size() < ObjectStore.PAGE_SIZE) {
                return "";
            }
        }
    }
}
