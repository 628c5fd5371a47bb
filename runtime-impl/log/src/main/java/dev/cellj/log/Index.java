package dev.cellj.log;

import static java.lang.System.Logger.Level.ERROR;

import dev.cellj.api.CellJException;
import dev.cellj.log.IndexRun.Row;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.store.ObjectStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A durable map from cells to short texts, which costs one file for any number of changes.
 *
 * <p>Each publication writes one {@link IndexRun}, and merges into it the newest runs unless they are much larger. So
 * both the number of runs and the times that a row is rewritten grow with the logarithm of the number of rows.
 *
 * <p>{@link #set} never blocks. The monitor guards the runs, and is held across I/O. A change stays pending until a
 * publication of it has succeeded, so a failed one that landed all the same is overruled by the next.
 */
final class Index {
    private static final System.Logger LOG = System.getLogger(Index.class.getName());

    /** A run is left alone once it is this many times the size of all that is newer. */
    private static final int GROWTH = 2;

    private final ObjectStore store;
    private final String folder;
    private final ConcurrentMap<String, Row> pending = new ConcurrentHashMap<>();

    /** Oldest first. Some may be covered by later ones, and await their deletion. */
    private final List<IndexRun> runs = new ArrayList<>();

    private long lastPublication;

    /** No run up to this publication is merged, since one of them is damaged. */
    private long damagedThrough;

    Index(ObjectStore store, String folder) throws IOException {
        this.store = store;
        this.folder = folder;
        store.listAll(folder)
                .forEach(it -> IndexRun.parse(it.key(), it.sizeBytes()).ifPresent(runs::add));
        runs.sort(Comparator.comparingLong(IndexRun::last));
        lastPublication = runs.isEmpty() ? 0 : runs.getLast().last();
    }

    /** Sets or, with null, removes a cell's value. It is durable after the next {@link #publish}. */
    void set(CellKey cell, @Nullable String value) {
        pending.put(cell.value(), new Row(cell.value(), value));
    }

    /** Reads the whole index, pending changes included. What was visited counts only if this returns. */
    synchronized void forEach(BiConsumer<String, String> visitor) throws IOException {
        try (IndexMerge rows = new IndexMerge()) {
            rows.open(store, live(), changes(), false);
            for (Row row = rows.next(); row != null; row = rows.next()) {
                visitor.accept(row.cell(), Objects.requireNonNull(row.value()));
            }
        }
    }

    synchronized void publish() throws IOException {
        List<Row> changes = changes();
        if (changes.isEmpty()) {
            return;
        }
        List<IndexRun> live = live();
        long bytes = changes.stream().mapToLong(Row::approximateBytes).sum();
        int from = live.size();
        while (from > 0
                && live.get(from - 1).sizeBytes() <= GROWTH * bytes
                && live.get(from - 1).last() > damagedThrough) {
            bytes += live.get(--from).sizeBytes();
        }
        try {
            write(live, from, changes);
        } catch (CellJException e) {
            LOG.log(ERROR, "Changes to " + folder + " are kept apart from its older files.", e);
            damagedThrough = lastPublication;
            write(live, live.size(), changes);
        }
    }

    /** Stores all that was listed again, as one run: its writer may have died before it was durable. */
    synchronized void rewrite() throws IOException {
        if (!runs.isEmpty()) {
            write(live(), 0, changes());
        }
    }

    private void write(List<IndexRun> live, int from, List<Row> changes) throws IOException {
        long first = from == 0 ? 1 : live.get(from - 1).last() + 1;
        long last = ++lastPublication;
        String key = IndexRun.key(folder, first, last);
        long[] sizeBytes = new long[1];
        store.put(key, out -> {
            try (IndexMerge rows = new IndexMerge()) {
                rows.open(store, live.subList(from, live.size()), changes, from > 0);
                sizeBytes[0] = IndexRun.write(rows, out);
            }
        });
        IndexRun stored = new IndexRun(key, first, last, sizeBytes[0]);
        runs.add(stored);
        changes.forEach(row -> pending.remove(row.cell(), row));
        store.delete(runs.stream().filter(stored::covers).map(IndexRun::key).toList());
        runs.removeIf(stored::covers);
    }

    private List<IndexRun> live() {
        return runs.stream()
                .filter(run -> runs.stream().noneMatch(other -> other.covers(run)))
                .toList();
    }

    private List<Row> changes() {
        return pending.values().stream().sorted(Comparator.comparing(Row::cell)).toList();
    }
}
