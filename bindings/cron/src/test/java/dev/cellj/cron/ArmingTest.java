package dev.cellj.cron;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.fixtures.Eventually;
import dev.cellj.fixtures.ManualTime;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;

class ArmingTest {
    private final ManualTime time = new ManualTime();
    private final List<Long> seconds = new CopyOnWriteArrayList<>();

    @Test
    void triesUntilTheOwnerHasTheScheduleAndThenRenewsItHourly() {
        Arming arming = arming(() -> switch (seconds.size()) {
            case 1, 2 -> throw new CellJException(ErrorCode.UNAVAILABLE, "No node takes the call.");
            case 3 -> false;
            default -> true;
        });
        arming.start();

        for (int pause : List.of(1, 2, 4, 3_600)) {
            awaitPause();
            time.advance(Duration.ofSeconds(pause - 1));
            assertThat(time.pendingCount()).isOne();
            time.advance(Duration.ofSeconds(1));
        }
        awaitPause();
        assertThat(seconds).containsExactly(0L, 1L, 3L, 7L, 3_607L);
    }

    @Test
    void endsWithItsVersion() {
        Arming arming = arming(() -> false);
        arming.start();
        awaitPause();

        arming.stop();

        assertThat(time.pendingCount()).isZero();
    }

    private Arming arming(BooleanSupplier arm) {
        return new Arming(
                "app",
                () -> {
                    seconds.add(Duration.ofNanos(time.nanoTime()).toSeconds());
                    return arm.getAsBoolean();
                },
                time);
    }

    private void awaitPause() {
        Eventually.await("it pauses", () -> time.pendingCount() == 1);
    }
}
