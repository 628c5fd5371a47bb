package dev.cellj.fleet.cell;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.fleet.cell.Holdings.Holding;
import dev.cellj.fleet.cell.OwnerRecords.Seen;
import dev.cellj.fleet.node.NodeLease;
import dev.cellj.log.CellLog;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.lease.Lease;
import dev.cellj.spi.lease.Ownership;
import dev.cellj.spi.peer.Peer;
import dev.cellj.spi.store.ObjectStore;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Ownership by {@code own.json}. A cell changes hands in two ways only: its owner folds it and names the next, or the
 * owner's whole log is sealed. So a node whose log is open owns every cell that it has not given away, and a cell that
 * leaves memory keeps its owner and its epoch at no cost.
 */
public final class BucketLease implements Lease {
    private static final int RACES = 5;

    private final OwnerRecords records;
    private final NodeLease lease;
    private final Owners owners;
    private final Holdings holdings;
    private final CellLog log;
    private final Supplier<Optional<Peer>> relief;
    private final String self;

    /** {@code relief} gives a node to take cells, whenever this one should not. */
    public BucketLease(
            ObjectStore store,
            NodeLease lease,
            Owners owners,
            Holdings holdings,
            CellLog log,
            Supplier<Optional<Peer>> relief) {
        this.records = new OwnerRecords(store);
        this.lease = lease;
        this.owners = owners;
        this.holdings = holdings;
        this.log = log;
        this.relief = relief;
        this.self = lease.record().name();
        var _ = lease.fenced().thenRun(() -> holdings.active().forEach(holding -> holding.onLost.run()));
    }

    @Override
    public Ownership acquire(CellKey cell, Runnable onLost) {
        Optional<Peer> better = relief.get();
        Optional<Holding> held = holdings.find(cell);
        try {
            if (!isHeld()) {
                throw new IOException("This node's lease has ended.");
            }
            return held.isPresent() && better.isEmpty() ? use(cell, held.get(), onLost) : contend(cell, better, onLost);
        } catch (IOException e) {
            throw new CellJException(ErrorCode.UNAVAILABLE, "No node can take " + cell + " now. " + e.getMessage(), e);
        }
    }

    @Override
    public boolean isHeld() {
        return lease.isHeld();
    }

    @Override
    public void release(CellKey cell) {
        holdings.deactivate(cell);
    }

    /** Names the next owner of a cell that is not in memory, and that nobody acquires here meanwhile. */
    public void handOver(CellKey cell, Peer successor) throws IOException {
        // First, because a change that seems to have failed may yet land. The epoch is then never used again.
        holdings.forget(cell);
        Seen seen = records.read(cell);
        if (seen.record().node().equals(self)) {
            log.settle(cell);
            records.change(cell, seen, seen.record().givenTo(successor.name()));
        }
    }

    private Ownership contend(CellKey cell, Optional<Peer> better, Runnable onLost) throws IOException {
        for (int race = 0; race < RACES; race++) {
            Seen seen = records.read(cell);
            Optional<Peer> owner = owners.other(cell, seen.record());
            if (owner.isPresent()) {
                holdings.forget(cell);
                return new Ownership.Elsewhere(owner.get());
            }
            if (better.isPresent()) {
                if (seen.record().node().equals(self)) {
                    handOver(cell, better.get());
                }
                return new Ownership.Elsewhere(better.get());
            }
            if (seen.etag() == null) {
                records.requireNew(cell);
            }
            Optional<Seen> won = records.change(cell, seen, seen.record().givenTo(self));
            if (won.isPresent()) {
                return use(cell, new Holding(won.get()), onLost);
            }
        }
        throw new IOException("Its owner keeps changing.");
    }

    private Ownership use(CellKey cell, Holding holding, Runnable onLost) {
        holding.onLost = onLost;
        holdings.activate(cell, holding);
        return new Ownership.Ours(holding.epochFrom(holding.seen.record().since(cell)));
    }
}
