package dev.cellj.log;

import dev.cellj.ltx.chain.LtxFile;
import dev.cellj.ltx.chain.LtxLayout;
import dev.cellj.spi.CellKey;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A merge of the last files of a chain into one, and the rule for when one is due.
 *
 * <p>A page climbs one level per merge, and each level holds fewer than {@code fanIn} files, so both the times a page is
 * rewritten and the chain's length grow with the logarithm of the number of folds. A snapshot is written only once the
 * chain takes twice the room that it would, so the writes in between pay for it.
 */
record Compaction(List<LtxFile> inputs, int level) {
    /** A short chain that wastes less than this is not worth a snapshot. */
    private static final long SLACK_BYTES = 1 << 20;

    private static final int TOP_MERGE_LEVEL = LtxFile.SNAPSHOT_LEVEL - 1;

    /** The most thorough merge that is due and allowed. */
    static Optional<Compaction> due(Chain chain, long databaseBytes, int fanIn, Predicate<Compaction> allowed) {
        List<LtxFile> plan = chain.plan();
        if (plan.size() < 2 || chain.isInherited()) {
            return Optional.empty();
        }
        // A database that has shrunk is smaller than its last snapshot.
        long snapshotBytes = Math.min(plan.getFirst().sizeBytes(), databaseBytes);
        long wasteBytes = LtxFile.totalBytes(plan) - snapshotBytes;
        Compaction snapshot = new Compaction(plan, LtxFile.SNAPSHOT_LEVEL);
        if (wasteBytes >= snapshotBytes
                && (plan.size() > fanIn || wasteBytes >= SLACK_BYTES)
                && allowed.test(snapshot)) {
            return Optional.of(snapshot);
        }
        for (int level = 0; level <= TOP_MERGE_LEVEL; level++) {
            int from = plan.size();
            int peers = 0;
            while (from > 1
                    && plan.get(from - 1).level() <= level
                    && plan.get(from - 1).epoch().equals(chain.epoch())) {
                peers += plan.get(--from).level() == level ? 1 : 0;
            }
            if (peers >= fanIn) {
                return Optional.of(
                                new Compaction(plan.subList(from, plan.size()), Math.min(level + 1, TOP_MERGE_LEVEL)))
                        .filter(allowed);
            }
        }
        return Optional.empty();
    }

    long inputBytes() {
        return LtxFile.totalBytes(inputs);
    }

    LtxFile output(CellKey cell, long sizeBytes) {
        long minTxid = inputs.getFirst().minTxid();
        LtxFile last = inputs.getLast();
        String key = LtxLayout.key(cell, last.epoch(), level, minTxid, last.maxTxid());
        return new LtxFile(key, last.epoch(), level, minTxid, last.maxTxid(), sizeBytes);
    }
}
