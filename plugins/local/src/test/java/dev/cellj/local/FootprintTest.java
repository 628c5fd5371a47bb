package dev.cellj.local;

import static dev.cellj.local.Machine.commit;
import static dev.cellj.local.Machine.restore;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.fixtures.Eventually;
import dev.cellj.fixtures.storage.Database;
import dev.cellj.fixtures.storage.DeafListener;
import dev.cellj.fixtures.storage.OpenCell;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.lease.Epoch;
import dev.cellj.spi.page.PageSource;
import dev.cellj.spi.storage.CellStream;
import dev.cellj.spi.storage.Durability;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FootprintTest {
    private static final int MIB = 1 << 20;

    private Machine machine;

    @BeforeEach
    void setUp(@TempDir Path scratch) {
        machine = new Machine(1, scratch);
    }

    @Test
    void aMillionCommitsToASmallCellTakeRoomByItsSize() throws IOException {
        Database written;
        try (Durability node = machine.set("LOG_FOLD_BYTES", MIB)
                        .set("LOG_FOLD_MEMORY_BYTES", MIB)
                        .start();
                OpenCell cell = OpenCell.of(node, "A:1")) {
            for (int i = 0; i < 1_000_000; i++) {
                cell.append(4);
            }
            cell.awaitProof();
            written = cell.database();
            assertThat(machine.bytes("log")).as("of over 600 MB written").isLessThan(64 * MIB);
            Eventually.await("the chain is short", () -> machine.files("cells").size() <= 8);
            assertThat(machine.bytes("cells")).isLessThan(16 * 4 * 512);
            machine.crash();
        }
        try (Durability node = machine.start()) {
            assertThat(restore(node, "A:1")).isEqualTo(written);
        }
    }

    @Test
    void twentyThousandOpenCellsHoldNoDescriptors() throws IOException {
        try (Durability node = machine.start()) {
            List<OpenCell> cells = new ArrayList<>();
            for (int i = 0; i < 20_000; i++) {
                cells.add(OpenCell.of(node, "A:" + i));
                cells.getLast().append(1);
            }
            cells.getLast().awaitProof();
            assertThat(machine.disk.openFiles()).isLessThan(5);
            cells.forEach(OpenCell::close);
        }
        assertThat(machine.files("cells")).hasSize(20_000);
    }

    @Test
    void aFoldWritesOneFileForAllOfACellsCommits() throws IOException {
        try (Durability node = machine.start()) {
            for (int i = 0; i < 5; i++) {
                commit(node, "A:1", 3);
            }
            assertThat(machine.files("cells")).isEmpty();
            machine.time.advance(Duration.ofSeconds(10));
            awaitFoldThrough(5);
            assertThat(machine.files("cells"))
                    .containsOnlyKeys("cells/A:1/ltx/e1/0000/0000000000000001-0000000000000005.ltx");
        }
    }

    @Test
    void aCellThatIsClosedAndFoldedTakesNoMemory() throws IOException {
        try (Durability node = machine.set("LOG_FOLD_BYTES", 1).start()) {
            WeakReference<CellKey> key = commitOnce(node);
            Eventually.await("the cell is forgotten", () -> {
                System.gc();
                return key.refersTo(null);
            });
        }
    }

    @Test
    void anIdleNodeIsSmallAndHasNothingScheduled() throws IOException {
        try (Durability node = machine.start()) {
            restore(node, "A:1");
            assertThat(machine.time.pendingCount()).isZero();
            assertThat(machine.files("cells")).isEmpty();
            assertThat(machine.bytes("log")).isLessThan(MIB);
        }
    }

    @Test
    void theLogShrinksAfterABurst() throws IOException {
        try (Durability node = machine.start();
                OpenCell cell = OpenCell.of(node, "A:1")) {
            while (machine.files("log").size() < 7) {
                cell.commit(1);
            }
            Eventually.await("only a marker, a segment and a spare or two are left", () -> {
                machine.time.advance(Duration.ofMinutes(1));
                return machine.files("log").size() <= 4 && machine.time.pendingCount() == 0;
            });
        }
    }

    @Test
    void filesStayWhileASourceReadsThem() throws IOException {
        Database first;
        try (Durability node = machine.start()) {
            first = commit(node, "A:1", 2);
        }
        String file = machine.files("cells").firstKey();
        try (Durability node =
                machine.set("LOG_FOLD_BYTES", 1).set("LOG_COMPACT_FILES", 2).start()) {
            PageSource source;
            try (CellStream stream = node.storage().open(new CellKey("A:1"), Epoch.FIRST, new DeafListener())) {
                source = stream.restore();
            }
            for (int batch = 1; batch <= 10; batch++) {
                commit(node, "A:1", 2);
                awaitFoldThrough(batch);
            }
            Eventually.await(
                    "a snapshot has replaced the files that nobody reads",
                    () -> machine.files("cells").keySet().stream()
                            .noneMatch(path -> path.endsWith("0002-0000000000000002.ltx")));

            assertThat(Database.read(source)).isEqualTo(first);
            Eventually.await(
                    "the file is deleted", () -> !machine.files("cells").containsKey(file));
        }
    }

    private static WeakReference<CellKey> commitOnce(Durability node) throws IOException {
        CellKey key = new CellKey("A:1");
        try (OpenCell cell = new OpenCell(node.storage(), key, Epoch.FIRST)) {
            cell.commit(1);
        }
        return new WeakReference<>(key);
    }

    private void awaitFoldThrough(long batch) {
        Eventually.await(
                "batch " + batch + " is folded",
                () -> machine.files("log").keySet().stream().anyMatch(path -> path.endsWith("/folded-" + batch)));
    }
}
