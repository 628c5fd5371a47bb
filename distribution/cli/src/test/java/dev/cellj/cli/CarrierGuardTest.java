package dev.cellj.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.spi.Settings;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class CarrierGuardTest {
    private volatile boolean spinning = true;

    @Test
    void moreSpinnersThanCoresAllGetToRun() throws InterruptedException {
        int spinners = Runtime.getRuntime().availableProcessors() + 30;
        CountDownLatch running = new CountDownLatch(spinners);
        try (var _ = CarrierGuard.start(Settings.DEFAULTS)) {
            for (int i = 0; i < spinners; i++) {
                Thread.startVirtualThread(() -> {
                    running.countDown();
                    while (spinning) {
                        Thread.onSpinWait();
                    }
                });
            }
            assertThat(running.await(60, TimeUnit.SECONDS)).isTrue();
        } finally {
            spinning = false;
        }
    }
}
