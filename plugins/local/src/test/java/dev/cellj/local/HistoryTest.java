package dev.cellj.local;

import static dev.cellj.local.Machine.commit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cellj.fixtures.Eventually;
import dev.cellj.fixtures.storage.Database;
import dev.cellj.fixtures.storage.OpenCell;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.lease.Epoch;
import dev.cellj.spi.storage.Durability;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryTest {
    private Machine machine;

    @BeforeEach
    void setUp(@TempDir Path scratch) {
        machine = new Machine(1, scratch).set("LOG_COMPACT_FILES", 2);
    }

    @Test
    void eachOfTheLastSevenDaysCanBeRestoredAndOlderOnesAreCollected() throws IOException {
        Map<Instant, Database> days = new LinkedHashMap<>();
        for (int day = 0; day < 20; day++) {
            try (Durability node = machine.start()) {
                days.put(machine.time.clock().instant().plusSeconds(60), commit(node, "A:1", 3));
            }
            machine.time.advance(Duration.ofDays(1));
        }
        List<Instant> times = List.copyOf(days.keySet());
        try (Durability node = machine.start();
                OpenCell cell = OpenCell.of(node, "A:1")) {
            for (Instant time : times.subList(13, 20)) {
                assertThat(cell.at(cell.stream().bookmarkAt(time))).isEqualTo(days.get(time));
            }
            assertThatThrownBy(() -> cell.stream().bookmarkAt(times.get(2))).hasMessageContaining("Its oldest is from");
        }
    }

    @Test
    void theOldestBookmarkGivesWayPastTheBoundAndAllExpire() throws IOException {
        try (Durability node = machine.set("HISTORY_DAYS", 0).start();
                OpenCell cell = OpenCell.of(node, "A:1")) {
            List<String> bookmarks = new ArrayList<>();
            List<Database> states = new ArrayList<>();
            for (int i = 0; i < 101; i++) {
                states.add(cell.commit(2));
                bookmarks.add(cell.stream().bookmark());
            }
            assertThatThrownBy(() -> cell.at(bookmarks.getFirst())).hasMessageContaining("last 100 bookmarks");
            machine.time.advance(Duration.ofDays(7));
            assertThat(cell.at(bookmarks.get(1))).isEqualTo(states.get(1));

            assertThat(cell.stream().bookmark()).isEqualTo(bookmarks.getLast());
            machine.time.advance(Duration.ofDays(1));
            assertThatThrownBy(() -> cell.at(bookmarks.get(1))).hasMessageContaining("for 7 days");
            assertThat(cell.at(bookmarks.getLast())).isEqualTo(states.getLast());
        }
    }

    @Test
    void askingForTheSameBookmarkAgainWritesNothing() throws IOException {
        try (Durability node = machine.start();
                OpenCell cell = OpenCell.of(node, "A:1")) {
            cell.commit(2);
            String first = cell.stream().bookmark();
            machine.disk.failSyncs(_ -> true);
            assertThat(cell.stream().bookmark()).isEqualTo(first);
        }
    }

    @Test
    void aBookmarkOutlivesItsEpoch() throws IOException {
        try (Durability node = machine.start()) {
            Database marked;
            String bookmark;
            try (OpenCell cell = OpenCell.of(node, "A:1")) {
                marked = cell.commit(2);
                bookmark = cell.stream().bookmark();
                cell.commit(3);
            }
            try (OpenCell cell = new OpenCell(node.storage(), new CellKey("A:1"), new Epoch(2))) {
                assertThat(cell.stream().bookmark()).isGreaterThan(bookmark);
                assertThat(cell.at(bookmark)).isEqualTo(marked);
            }
        }
    }

    @Test
    void aSnapshotThatFailsIsTriedAgainOnlyAfterAPause() throws IOException {
        AtomicInteger attempts = new AtomicInteger();
        try (Durability node = machine.start();
                OpenCell cell = OpenCell.of(node, "A:1")) {
            machine.disk.failSyncs(path -> path.endsWith("/0009") && attempts.incrementAndGet() > 0);
            Eventually.await("smaller merges go on", () -> {
                fold(cell);
                return attempts.get() > 0 && hasLevel("0003");
            });
            assertThat(attempts).hasValue(1);

            machine.time.advance(Duration.ofSeconds(30));
            Eventually.await("it is tried again", () -> {
                fold(cell);
                return attempts.get() == 2;
            });
        }
    }

    private static void fold(OpenCell cell) {
        try {
            cell.commit(1);
            cell.stream().bookmark();
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    private boolean hasLevel(String level) {
        return machine.files("cells").keySet().stream().anyMatch(path -> path.contains("/" + level + "/"));
    }

    @Test
    void aSearchByTimeReachesIntoEarlierEpochsUntilTheyAreCollected() throws IOException {
        Map<Instant, Database> days = new LinkedHashMap<>();
        for (int day = 1; day <= 20; day++) {
            try (Durability node = machine.start();
                    OpenCell cell = new OpenCell(node.storage(), new CellKey("A:1"), new Epoch(day))) {
                days.put(machine.time.clock().instant().plusSeconds(60), cell.commit(3));
            }
            machine.time.advance(Duration.ofDays(1));
        }
        List<Instant> times = List.copyOf(days.keySet());
        try (Durability node = machine.start();
                OpenCell cell = OpenCell.of(node, "A:1")) {
            for (Instant time : times.subList(13, 20)) {
                assertThat(cell.at(cell.stream().bookmarkAt(time))).isEqualTo(days.get(time));
            }
            assertThatThrownBy(() -> cell.stream().bookmarkAt(times.get(2))).hasMessageContaining("Its oldest is from");
        }
    }
}
