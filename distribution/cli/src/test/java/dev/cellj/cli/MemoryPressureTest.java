package dev.cellj.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.fixtures.ManualTime;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class MemoryPressureTest {
    private static final Duration LOOK = Duration.ofMillis(500);

    private final ManualTime time = new ManualTime();
    private final Heap heap = new Heap();
    private final MemoryPressure gauge = new MemoryPressure(heap, time, Runnable::run);

    @Test
    void nothingIsReclaimedUnderTheLimit() {
        heap.live = 0.95;

        assertThat(loadAfter(100)).isLessThan(1);
        assertThat(heap.reclaims).isZero();
    }

    @Test
    void garbageIsNoShortage() {
        heap.live = 0.3;
        heap.garbage = 0.9;

        assertThat(loadAfter(10)).isEqualTo(0.3);
        assertThat(heap.reclaims).isOne();
    }

    @Test
    void aShortageLastsUntilEvictionHasMadeRoom() {
        heap.live = 1.1;
        while (loadAfter(1) >= 0.8) {
            heap.garbage += 0.05;
            heap.live -= 0.05;
        }

        assertThat(heap.live).isBetween(0.65, 0.8);
    }

    @Test
    void memoryThatEvictionCannotFreeEndsTheShortageIfItIsUnderTheLimit() {
        heap.live = 1.1;
        assertThat(loadAfter(1)).isEqualTo(1.1);

        heap.live = 0.9;
        assertThat(loadAfter(2)).isEqualTo(0.9);
        assertThat(loadAfter(4)).isLessThan(0.8);

        heap.live = 1;
        assertThat(loadAfter(1)).isEqualTo(1);
    }

    @Test
    void reclaimsThatDoNotHelpGrowRare() {
        heap.live = 1.2;

        assertThat(loadAfter(120)).isEqualTo(1.2);
        assertThat(heap.reclaims).isLessThan(10);
    }

    @Test
    void aLongPauseIsFollowedByALongerRest() {
        heap.live = 1.2;
        heap.pause = Duration.ofSeconds(1);

        loadAfter(20);
        assertThat(heap.reclaims).isOne();
        loadAfter(1);
        assertThat(heap.reclaims).isEqualTo(2);
    }

    private double loadAfter(int looks) {
        double load = 0;
        for (int i = 0; i < looks; i++) {
            time.advance(LOOK);
            load = gauge.load();
        }
        return load;
    }

    private final class Heap implements MemoryPressure.Memory {
        double live;
        double garbage;
        Duration pause = Duration.ZERO;
        int reclaims;

        @Override
        public double read() {
            return live + garbage;
        }

        @Override
        public void reclaim() {
            time.advance(pause);
            garbage = 0;
            reclaims++;
        }
    }
}
