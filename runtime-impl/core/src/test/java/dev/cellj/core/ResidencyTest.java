package dev.cellj.core;

import static dev.cellj.core.TestNode.failureOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.api.ErrorCode;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLongArray;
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
}
