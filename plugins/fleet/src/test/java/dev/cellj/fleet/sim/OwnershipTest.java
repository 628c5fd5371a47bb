package dev.cellj.fleet.sim;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.fixtures.SharedData;
import dev.cellj.fixtures.storage.Database;
import dev.cellj.fixtures.storage.OpenCell;
import dev.cellj.ltx.chain.LtxLayout;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.lease.Epoch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OwnershipTest extends Scenario {
    private static final String RECORD = "cells/C:a/own.json";

    OwnershipTest() {
        super("bucket");
    }

    @Test
    void aCellThatCelldHasLeftOpensAndTakesWrites() throws IOException {
        copySampleFiles();
        world.bucket.put(RECORD, "{\"node\":\"old\",\"epoch\":3,\"zone\":{\"é\":[1,null]}}".getBytes(UTF_8));
        world.bucket.put("nodes/old.json", "{\"expires_ms\":5,\"log\":{\"state\":\"sealed\"}}".getBytes(UTF_8));
        run(() -> {
            Machine machine = startMachine();
            Database.Edit edit = on(machine, () -> {
                        try (OpenCell cell = OpenCell.of(machine.node(), CELL.value())) {
                            assertThat(cell.database().checksum()).isEqualTo(0xb80fb695ccfba5bdL);
                            Database.Edit change = cell.database().resize(9, world.scheduler.random);
                            cell.append(change);
                            machine.process().sleep(World.TERM / 2);
                            assertThat(cell.provedTxid()).isEqualTo(cell.txid());
                            return change;
                        }
                    })
                    .join();
            machine.cutPower();
            machine.replaceDisk();
            world.sleep(World.TERM);
            start(machine);

            assertThat(on(
                                    machine,
                                    () -> OpenCell.of(machine.node(), CELL.value())
                                            .database())
                            .join())
                    .isEqualTo(edit.after());
            assertThat(text(RECORD)).contains("\"epoch\":5", "\"zone\":{\"é\":[1,null]}");
        });
    }

    @Test
    void aCellWithFilesButNoRecordIsRefused() {
        world.bucket.put(LtxLayout.key(CELL, new Epoch(3), 0, 1, 1), new byte[1]);
        run(() -> {
            Machine machine = startMachine();

            assertThat(on(machine, () -> machine.node().lease().acquire(CELL, () -> {}))
                            .exceptionNow())
                    .hasMessageContaining("but no " + RECORD)
                    .hasMessageContaining("{\"node\":\"\",\"epoch\":3}");
            assertThat(world.bucket.get(RECORD)).isEmpty();
        });
    }

    @Test
    void anEpochWhoseOpeningFileMayYetLandIsNeverUsed() {
        run(() -> {
            Machine machine = startMachine();
            increment(machine, CELL);
            machine.kill();
            start(machine);

            world.script("put cells/C:a/ltx/e2/", BucketLink.Fate.LATE, 1);

            assertThat(call(machine, Request.Kind.READ, CELL)).isEmpty();
            assertThat(call(machine, Request.Kind.READ, CELL).orElseThrow().epoch())
                    .isEqualTo(new Epoch(3));
        });
    }

    @Test
    void aNewNodeIsGivenItsShareOfTheCells() {
        run(() -> {
            world.settings.put("REBALANCE_INTERVAL_MS", "1000");
            Machine first = startMachine();
            List<CellKey> cells =
                    IntStream.range(0, 300).mapToObj(i -> new CellKey("C:" + i)).toList();
            cells.forEach(cell -> first.core().orElseThrow().submit(world.history.begin(Request.Kind.INCREMENT, cell)));
            world.sleep(World.TERM);

            Machine second = startMachine();
            world.sleep(10 * World.TERM);

            List<CellKey> moved = cells.stream()
                    .filter(cell -> text("cells/" + cell + "/own.json").contains("n1."))
                    .toList();
            assertThat(moved).hasSizeBetween(70, 150);
            assertThat(increment(second, moved.getFirst())).isEqualTo(2);
        });
    }

    @Test
    void aBookmarkDoesNotWaitForAllOfALargeFold() {
        run(() -> {
            int cells = 2100;
            world.settings.put("LOG_FOLD_CELLS", Integer.toString(cells));
            Machine machine = startMachine();
            for (int i = 1; i < cells; i++) {
                machine.core().orElseThrow().submit(world.history.begin(Request.Kind.INCREMENT, new CellKey("B:" + i)));
            }
            world.sleep(2 * World.TERM);
            world.script("put cells/B:", BucketLink.Fate.PROMPT, 1024);
            world.script("put cells/B:", BucketLink.Fate.HUNG, 1);

            on(machine, () -> {
                        try (OpenCell cell = OpenCell.of(machine.node(), CELL.value())) {
                            cell.append(2);
                            while (cell.provedTxid() == 0) {
                                machine.process().sleep(World.TERM / 1000);
                            }
                            return cell.stream().bookmark();
                        }
                    })
                    .join();

            assertThat(world.await(1, world.scripted::isEmpty)).isTrue();
        });
    }

    private void copySampleFiles() throws IOException {
        Path sample = SharedData.path("ltx/levels");
        try (Stream<Path> paths = Files.walk(sample)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                world.bucket.put("cells/C:a/ltx/e3/" + sample.relativize(file), Files.readAllBytes(file));
            }
        }
    }
}
