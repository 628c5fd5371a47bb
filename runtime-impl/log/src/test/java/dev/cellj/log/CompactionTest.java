package dev.cellj.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.ltx.chain.LtxFile;
import dev.cellj.ltx.chain.LtxLayout;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.lease.Epoch;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class CompactionTest {
    private static final CellKey CELL = new CellKey("A:1");
    private static final int FAN_IN = 8;
    private static final long GIB = 1L << 30;

    @Test
    void rewritingAndChainLengthGrowWithTheLogarithmOfTheFolds() {
        int levels = 4;
        int folds = Math.powExact(FAN_IN, levels);
        Chain chain = Chain.of(Epoch.FIRST, List.of(file(1, 9, 1, 1, GIB)));
        long rewritten = 0;
        for (long txid = 2; txid < 2 + folds; txid++) {
            chain = chain.with(file(1, 0, txid, txid, 1000));
            for (Optional<Compaction> due = Compaction.due(chain, GIB, FAN_IN, _ -> true);
                    due.isPresent();
                    due = Compaction.due(chain, GIB, FAN_IN, _ -> true)) {
                LtxFile output = due.get().output(CELL, due.get().inputBytes());
                rewritten += output.sizeBytes();
                chain = chain.with(output);
                chain = chain.without(Retention.obsolete(chain, Set.of()));
            }
            assertThat(chain.files()).hasSizeLessThanOrEqualTo(1 + levels * (FAN_IN - 1));
        }
        assertThat(rewritten).isEqualTo(1000L * levels * folds);
    }

    @Test
    void aSnapshotIsDueOnceIncrementsOutweighTheDatabase() {
        LtxFile base = file(1, 9, 1, 1, GIB);
        assertThat(due(1, 2 * GIB, base, file(1, 0, 2, 2, GIB - 1))).isEmpty();
        assertThat(due(1, 2 * GIB, base, file(1, 0, 2, 2, GIB)))
                .map(Compaction::level)
                .contains(LtxFile.SNAPSHOT_LEVEL);
    }

    @Test
    void aSnapshotIsDueOnceTheDatabaseHasShrunk() {
        assertThat(due(1, 8192, file(1, 9, 1, 1, GIB), file(1, 0, 2, 2, 500)))
                .map(Compaction::level)
                .contains(LtxFile.SNAPSHOT_LEVEL);
    }

    @Test
    void filesOfAnEarlierEpochAreNotMergedIntoALevel() {
        Chain chain = Chain.of(
                new Epoch(2),
                List.of(file(1, 9, 1, 1, GIB), file(1, 0, 2, 2, 9), file(2, 0, 3, 3, 9), file(2, 0, 4, 4, 9)));
        assertThat(Compaction.due(chain, GIB, 2, _ -> true).orElseThrow().inputs())
                .extracting(LtxFile::minTxid)
                .containsExactly(3L, 4L);
    }

    @Test
    void onlyFilesThatTheNewOneCoversInItsEpochAreObsolete() {
        LtxFile stored = file(2, 1, 5, 9, 1);
        List<LtxFile> covered = List.of(file(2, 0, 5, 6, 1), file(2, 0, 7, 9, 1), file(2, 0, 5, 9, 1));
        List<LtxFile> kept =
                List.of(stored, file(2, 0, 4, 6, 1), file(2, 0, 9, 10, 1), file(2, 2, 5, 9, 1), file(1, 0, 6, 6, 1));

        assertThat(Retention.obsolete(new Chain(new Epoch(2), covered, List.of(stored)), Set.of()))
                .containsExactlyInAnyOrderElementsOf(covered);
        assertThat(Retention.obsolete(new Chain(new Epoch(2), kept, List.of(stored)), Set.of()))
                .isEmpty();
    }

    private static Optional<Compaction> due(long epoch, long databaseBytes, LtxFile... files) {
        return Compaction.due(Chain.of(new Epoch(epoch), List.of(files)), databaseBytes, FAN_IN, _ -> true);
    }

    private static LtxFile file(long epochNumber, int level, long minTxid, long maxTxid, long sizeBytes) {
        Epoch epoch = new Epoch(epochNumber);
        return new LtxFile(
                LtxLayout.key(CELL, epoch, level, minTxid, maxTxid), epoch, level, minTxid, maxTxid, sizeBytes);
    }
}
