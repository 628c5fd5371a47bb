package dev.cellj.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.ltx.chain.LtxFile;
import dev.cellj.ltx.chain.RestorePlanner;
import dev.cellj.spi.lease.Epoch;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RetentionTest {
    /** A cell may be listed afresh while its obsolete files still await their deletion. */
    @Test
    void aFileThatARestoreWouldStillChooseIsKept() {
        LtxFile refolded = file(0, 1, 5);
        LtxFile later = file(0, 6, 6);
        LtxFile merged = file(1, 1, 6);
        List<LtxFile> listed = List.of(file(LtxFile.SNAPSHOT_LEVEL, 1, 3), refolded, later, merged);

        assertThat(Retention.obsolete(new Chain(Epoch.FIRST, listed, List.of(merged)), Set.of()))
                .doesNotContainAnyElementsOf(RestorePlanner.plan(listed))
                .contains(refolded, later);
    }

    private static LtxFile file(int level, long minTxid, long maxTxid) {
        return new LtxFile(level + "/" + minTxid + "-" + maxTxid, Epoch.FIRST, level, minTxid, maxTxid, 100);
    }
}
