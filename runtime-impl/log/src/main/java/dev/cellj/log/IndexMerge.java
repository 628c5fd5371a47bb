package dev.cellj.log;

import dev.cellj.log.IndexRun.Row;
import dev.cellj.spi.store.ObjectStore;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** One pass over runs and the changes on top of them, which yields each cell's newest row. Used by one thread. */
final class IndexMerge implements IndexRun.Rows, Closeable {
    private final List<IndexRun.Reader> readers = new ArrayList<>();
    private final Queue<Head> heads = new PriorityQueue<>(
            Comparator.comparing((Head head) -> head.row.cell()).thenComparingInt(Head::age));
    private boolean keepsRemovals;

    /**
     * Starts the pass.
     *
     * @param runs oldest first
     * @param changes in key order
     * @param keepsRemovals whether the result lies on top of other runs, whose rows it must hide
     */
    void open(ObjectStore store, List<IndexRun> runs, Collection<Row> changes, boolean keepsRemovals)
            throws IOException {
        this.keepsRemovals = keepsRemovals;
        Iterator<Row> newest = changes.iterator();
        advance(() -> newest.hasNext() ? newest.next() : null, 0);
        for (IndexRun run : runs.reversed()) {
            readers.add(new IndexRun.Reader(store, run));
            advance(readers.getLast(), readers.size());
        }
    }

    @Override
    public @Nullable Row next() throws IOException {
        while (!heads.isEmpty()) {
            Row newest = heads.element().row;
            while (!heads.isEmpty() && heads.element().row.cell().equals(newest.cell())) {
                Head head = heads.remove();
                advance(head.source, head.age);
            }
            if (keepsRemovals || newest.value() != null) {
                return newest;
            }
        }
        return null;
    }

    @Override
    public void close() throws IOException {
        for (IndexRun.Reader reader : readers) {
            reader.close();
        }
    }

    private void advance(IndexRun.Rows source, int age) throws IOException {
        Row row = source.next();
        if (row != null) {
            heads.add(new Head(row, source, age));
        }
    }

    private record Head(Row row, IndexRun.Rows source, int age) {}
}
