package dev.cellj.log;

import dev.cellj.log.journal.Journal;
import dev.cellj.ltx.chain.LtxFile;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.lease.Epoch;
import dev.cellj.spi.page.PageSource;
import dev.cellj.spi.storage.CellStorage;
import dev.cellj.spi.storage.CellStream;
import dev.cellj.spi.storage.ProofListener;
import dev.cellj.spi.store.ObjectStore;
import dev.cellj.spi.time.Timekeeper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Storage in which all cells of a node share one log, and so share each proof of durability.
 *
 * <p>A commit travels from its {@link LogStream} through the {@link NodeLog} into a {@link Journal}, which proves it.
 * It then waits in its {@link CellHistory} until the {@link LogKeeper} folds it into the cell's {@link Chain} of LTX
 * files and drops it from the journal. The {@link Compactor} keeps the chains short. At every moment a proved commit is
 * durable in the journal, in a chain, or in both.
 */
public final class LogStorage implements CellStorage, AutoCloseable {
    private final ObjectStore store;
    private final Histories histories = new Histories();
    private final Compactor compactor;
    private final LogKeeper keeper;
    private final Restorer restorer;
    private final Patience patience;
    private final LogStream.Node node;

    private LogStorage(Journal journal, ObjectStore store, LogLimits limits, Timekeeper time, Path scratchFolder)
            throws IOException {
        this.store = store;
        this.compactor = new Compactor(store, histories, limits.compactFiles(), scratchFolder);
        this.keeper = new LogKeeper(journal, store, histories, compactor, limits, time);
        this.restorer = new Restorer(store, compactor.collector(), time.clock(), scratchFolder);
        this.patience = new Patience(time, limits.patience());
        this.node = new LogStream.Node(keeper, histories, store, limits, time.clock());
    }

    /**
     * Recovers the journal's dead logs into the store, and starts a new one.
     *
     * @param scratchFolder an existing folder, where the merge of a very long chain keeps temporary files
     */
    public static LogStorage start(
            Journal journal, ObjectStore store, LogLimits limits, Timekeeper time, Path scratchFolder)
            throws IOException {
        return new LogStorage(journal, store, limits, time, scratchFolder);
    }

    /**
     * {@inheritDoc}
     *
     * @throws dev.cellj.api.CellJException {@code CORRUPT_DATA}, naming the file, if the cell's chain is damaged. Damage
     *     to a file but the last shows only when the pages are copied.
     */
    @Override
    public CellStream open(CellKey key, Epoch epoch, ProofListener listener) throws IOException {
        CellHistory cell = histories.open(key);
        try {
            Optional<CompletableFuture<Void>> settled = cell.whenSettled();
            if (settled.isPresent()) {
                patience.await(settled.get(), "the last commits of cell " + key);
            }
            if (cell.needsFoldToOpen(epoch)) {
                keeper.awaitFold();
            }
            PageSource start = restorer.restore(cell, epoch);
            cell.setDatabaseBytes((long) start.pageCount() * start.pageSize());
            compactor.consider(cell);
            compactor.start();
            return new LogStream(node, cell, epoch, start, listener);
        } catch (IOException | RuntimeException | Error e) {
            histories.close(cell);
            throw e;
        }
    }

    /** The newest epoch in which the cell has been written or is open here; the first if there is none. */
    public Epoch newestEpoch(CellKey key) throws IOException {
        Optional<Epoch> known = histories.find(key).flatMap(CellHistory::epoch);
        if (known.isPresent()) {
            return known.get();
        }
        return Chain.list(store, key).stream()
                .map(LtxFile::epoch)
                .max(Comparator.naturalOrder())
                .orElse(Epoch.FIRST);
    }

    /** Folds and seals the log. If that fails, the log stays for the next start to recover. The store stays open. */
    @Override
    public void close() {
        keeper.close();
        compactor.close();
    }

    @Override
    public boolean exists(CellKey cell) {
        throw new UnsupportedOperationException("UNFINISHED");
    }

    @Override
    public java.util.List<dev.cellj.spi.storage.StoredCell> list(String prefix, String after, int limit) {
        throw new UnsupportedOperationException("UNFINISHED");
    }

    @Override
    public void delete(CellKey cell) {
        throw new UnsupportedOperationException("UNFINISHED");
    }

    @Override
    public void forEachWake(java.util.function.ObjLongConsumer<CellKey> visitor) {
        /* UNFINISHED */
    }
}
