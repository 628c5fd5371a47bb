package dev.cellj.log;

import dev.cellj.log.journal.Journal;
import dev.cellj.ltx.chain.LtxFile;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.Host;
import dev.cellj.spi.lease.Epoch;
import dev.cellj.spi.page.PageSource;
import dev.cellj.spi.storage.CellStorage;
import dev.cellj.spi.storage.CellStream;
import dev.cellj.spi.storage.ProofListener;
import dev.cellj.spi.storage.StoredCell;
import dev.cellj.spi.store.ObjectStore;
import dev.cellj.spi.time.Timekeeper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ObjLongConsumer;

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
    private final Catalog catalog;
    private final Census census;
    private final Deletions deletions;
    private final Compactor compactor;
    private final LogKeeper keeper;
    private final Restorer restorer;
    private final Patience patience;
    private final LogStream.Node node;

    private LogStorage(Journal journal, ObjectStore store, Folders folders, Host host, Path scratchFolder)
            throws IOException {
        LogLimits limits = LogLimits.of(host.settings());
        Timekeeper time = host.time();
        this.store = store;
        this.compactor = new Compactor(store, folders, histories, limits.compactFiles(), host, scratchFolder);
        this.catalog = new Catalog(store);
        this.census = new Census(store, histories);
        this.deletions = new Deletions(store, folders, catalog, compactor.collector());
        this.keeper = new LogKeeper(journal, store, histories, catalog, compactor, limits, time);
        this.restorer = new Restorer(store, compactor.collector(), time.clock(), scratchFolder);
        this.patience = new Patience(time, limits.patience());
        this.node = new LogStream.Node(keeper, histories, compactor, restorer, store, limits, patience, time.clock());
    }

    /**
     * Recovers the journal's dead logs into the store, and starts a new one.
     *
     * @param host gives the {@code LOG_*} and {@code HISTORY_*} settings, time and randomness
     * @param scratchFolder an existing folder, where the merge of a very long chain keeps temporary files
     */
    public static LogStorage start(Journal journal, ObjectStore store, Folders folders, Host host, Path scratchFolder)
            throws IOException {
        return new LogStorage(journal, store, folders, host, scratchFolder);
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
            awaitDeletion(key);
            awaitCommits(cell);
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

    @Override
    public boolean exists(CellKey cell) throws IOException {
        awaitDeletion(cell);
        return census.exists(cell);
    }

    @Override
    public List<StoredCell> list(String prefix, String after, int limit) throws IOException {
        return catalog.withNames(census.list(prefix, after, limit));
    }

    /** {@inheritDoc} If this throws, the deletion may still take place, before the cell is next used. */
    @Override
    public void delete(CellKey key) throws IOException {
        List<CellHistory> claimed = new ArrayList<>(List.of(histories.open(key)));
        try {
            for (CellHistory facet :
                    histories.matching(other -> !other.equals(key) && Deletions.includes(key, other))) {
                claimed.add(histories.open(facet.key()));
            }
            for (CellHistory cell : claimed) {
                awaitCommits(cell);
            }
            // What is still in the log would come back in a recovery.
            keeper.awaitFold();
            for (CellHistory cell : claimed) {
                patience.awaitAny(cell.stopCompacting(), () -> "the compaction of cell " + cell.key());
            }
            patience.await(deletions.delete(key), "the deletion of cell " + key);
        } finally {
            claimed.forEach(histories::close);
        }
    }

    @Override
    public void forEachWake(ObjLongConsumer<CellKey> visitor) {
        catalog.forEachWake(visitor);
    }

    /** Folds and seals the log. If that fails, the log stays for the next start to recover. The store stays open. */
    @Override
    public void close() {
        deletions.close();
        keeper.close();
        compactor.close();
    }

    private void awaitCommits(CellHistory cell) throws IOException {
        patience.awaitAny(cell.whenSettled(), () -> "the last commits of cell " + cell.key());
    }

    private void awaitDeletion(CellKey key) throws IOException {
        patience.awaitAny(deletions.whenFinished(key), () -> "the deletion of cell " + key);
    }
}
