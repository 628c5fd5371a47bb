package dev.cellj.fleet.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.log.journal.Batch;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class LedgerTest {
    @Test
    void theEnsembleProvesNothingWhileTheBucketIsTooFarBehind() throws IOException {
        Ledger ledger = new Ledger();
        ledger.beginShipping();
        byte[] batch = new byte[Batch.MAX_BYTES];
        long allowed = Ledger.ARREARS_LIMIT_BYTES / batch.length;
        for (long sequence = 1; sequence <= allowed; sequence++) {
            var _ = ledger.add(sequence, batch, 0);
            assertThat(ledger.shipped(sequence)).hasSize(1);
        }

        var _ = ledger.add(allowed + 1, batch, 0);
        assertThat(ledger.shipped(allowed + 1)).isEmpty();

        ledger.uploaded(ledger.after(0, 2 * batch.length));
        var _ = ledger.add(allowed + 2, batch, 0);
        assertThat(ledger.shipped(allowed + 2)).hasSize(2);
    }
}
