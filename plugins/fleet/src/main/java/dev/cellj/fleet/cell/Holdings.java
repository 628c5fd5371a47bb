package dev.cellj.fleet.cell;

import dev.cellj.spi.CellKey;
import dev.cellj.spi.lease.Epoch;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;

/**
 * The cells that this node knows it owns. Forgetting one that is not in memory loses nothing: the bucket still names
 * this node, which takes a new epoch when the cell is next used. Thread-safe.
 */
public final class Holdings {
    private static final int DORMANT_LIMIT = 100_000;

    // Guarded by this; the least recently used is first.
    private final SequencedMap<CellKey, Holding> active = new LinkedHashMap<>();
    /** Empty for a cell that was handed to this node, and that it has not used. */
    private final SequencedMap<CellKey, Optional<Holding>> dormant = new LinkedHashMap<>();

    /** One cell's ownership. */
    static final class Holding {
        /** In which its streams are written, unless they have been deleted since. */
        final Epoch epoch;
        /** Held while the record is changed. */
        final Lock changing = new ReentrantLock();

        volatile OwnerRecords.Seen seen;
        volatile Runnable onLost = () -> {};

        Holding(OwnerRecords.Seen seen) {
            this.seen = seen;
            this.epoch = new Epoch(seen.record().epoch());
        }

        Epoch epochFrom(Epoch since) {
            return since.compareTo(epoch) > 0 ? since : epoch;
        }
    }

    public synchronized int count() {
        return active.size() + dormant.size();
    }

    public synchronized List<CellKey> inMemory() {
        return List.copyOf(active.keySet());
    }

    /** Those whose moving would be noticed least. */
    public synchronized List<CellKey> coldest(int count) {
        return Stream.concat(dormant.keySet().stream(), active.keySet().stream())
                .limit(count)
                .toList();
    }

    /** Puts a cell that would not move behind the others, so that it does not keep them all from moving. */
    public synchronized void passOver(CellKey cell) {
        Holding inMemory = active.get(cell);
        if (inMemory != null) {
            active.putLast(cell, inMemory);
        } else if (dormant.containsKey(cell)) {
            dormant.putLast(cell, dormant.get(cell));
        }
    }

    /** Counts a cell that another node has handed to this one. */
    public synchronized void expect(CellKey cell) {
        if (!active.containsKey(cell) && !dormant.containsKey(cell)) {
            rest(cell, Optional.empty());
        }
    }

    synchronized Optional<Holding> find(CellKey cell) {
        return Optional.ofNullable(active.get(cell)).or(() -> dormant.getOrDefault(cell, Optional.empty()));
    }

    synchronized void activate(CellKey cell, Holding holding) {
        dormant.remove(cell);
        active.putLast(cell, holding);
    }

    synchronized void deactivate(CellKey cell) {
        Holding holding = active.remove(cell);
        if (holding != null) {
            // The listener would keep the instance, and its Worker's classes, in memory.
            holding.onLost = () -> {};
            rest(cell, Optional.of(holding));
        }
    }

    synchronized void forget(CellKey cell) {
        active.remove(cell);
        dormant.remove(cell);
    }

    /** Ends the cell's epoch, because a write that has failed may yet land in it. */
    void abandon(CellKey cell, Holding holding) {
        forget(cell);
        holding.onLost.run();
    }

    synchronized List<Holding> active() {
        return List.copyOf(active.values());
    }

    private void rest(CellKey cell, Optional<Holding> holding) {
        dormant.putLast(cell, holding);
        if (dormant.size() > DORMANT_LIMIT) {
            dormant.pollFirstEntry();
        }
    }
}
