package dev.cellj.core;

import static dev.cellj.core.TestNode.failureOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ResidencyTest extends OnNode {
    @Test
    void anEvictedCellKeepsItsStorageButNotItsInstance() {
        restartWith("MAX_RESIDENT_CELLS", 1);
        Puppet before = node.ask("a", cell -> {
            cell.storage.put("n", 1);
            return cell;
        });
        number("b", "n");
        assertThat(node.<Puppet>ask("a", cell -> cell)).isNotSameAs(before);
        assertThat(number("a", "n")).isEqualTo(1);
        assertThat(failureOf(() -> before.ctx.inTurn(() -> 1))).isEqualTo(ErrorCode.CELL_RESET);
    }

    @Test
    void aBusyCellIsNeverEvicted() {
        restartWith("MAX_RESIDENT_CELLS", 1);
        node.tell("a", cell -> cell.ctx.waitUntil(() -> yieldToTest(cell)));
        assertThat(failureOf(() -> number("b", "n"))).isEqualTo(ErrorCode.OVERLOADED);
    }

    @Test
    void evictionUnderLoadLosesNoWrite() {
        restartWith("MAX_RESIDENT_CELLS", 10);
        AtomicLongArray acknowledged = new AtomicLongArray(30);
        try (var callers = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int seed = 0; seed < 8; seed++) {
                Random random = new Random(seed);
                callers.execute(() -> random.ints(250, 0, 30).forEach(i -> {
                    node.tell("cell " + i, cell -> cell.storage.put("n", cell.number("n") + 1));
                    acknowledged.incrementAndGet(i);
                }));
            }
        }
        long total = 0;
        for (int i = 0; i < 30; i++) {
            assertThat(number("cell " + i, "n")).isEqualTo(acknowledged.get(i));
            total += acknowledged.get(i);
        }
        assertThat(total).isEqualTo(2000);
    }

    @Test
    void aCellLeavesOnceItHasBeenIdleForLongEnough() {
        restartWith("IDLE_EVICT_S", 60);
        Puppet first = node.ask("a", cell -> cell);
        for (int i = 0; i < 3; i++) {
            node.time.advance(Duration.ofSeconds(59));
            assertThat(node.<Puppet>ask("a", cell -> cell)).isSameAs(first);
        }
        node.time.advance(Duration.ofSeconds(60));
        assertThat(node.<Puppet>ask("a", cell -> cell)).isNotSameAs(first);
    }

    @Test
    void memoryPressureEvictsIdleCellsUntilItHasClearlyPassed() {
        List<Puppet> cells = IntStream.range(0, 100)
                .mapToObj(i -> node.<Puppet>ask("cell " + i, cell -> cell))
                .toList();
        node.memoryLoad = 0.99;
        node.time.advance(Duration.ofSeconds(1));
        assertThat(alive(cells)).isEqualTo(100);
        node.memoryLoad = 1;
        node.time.advance(Duration.ofMillis(500));
        assertThat(alive(cells)).isEqualTo(90);
        node.memoryLoad = 0.9;
        node.time.advance(Duration.ofMillis(500));
        assertThat(alive(cells)).isEqualTo(81);
        node.memoryLoad = 0.7;
        node.time.advance(Duration.ofSeconds(5));
        assertThat(alive(cells)).isEqualTo(81);
    }

    private static long alive(List<Puppet> cells) {
        return cells.stream()
                .filter(cell -> {
                    try {
                        return cell.ctx.inTurn(() -> true);
                    } catch (CellJException evicted) {
                        return false;
                    }
                })
                .count();
    }
}
