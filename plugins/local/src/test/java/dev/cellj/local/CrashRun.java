package dev.cellj.local;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.disk.Disk;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.storage.Durability;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * One seeded history of a machine: several nodes in turn take writes, meet faults and die, and each cell is checked
 * whenever it opens. The seed fixes the load and the faults, but storage's threads still race.
 */
final class CrashRun {
    private static final int LIVES = 6;
    private static final int STEPS = 60;

    /** An append made during a fault may fail just after it, and end one more log. */
    private static final int ATTEMPTS_AFTER_A_FAULT = 3;

    private static final List<String> SYNCED_PATHS = List.of(".seg", "log", "cells", "index", "deleting", ".store", "");

    private final Random random;
    private final Machine machine;
    private final UnaryOperator<Disk> wiring;
    private final List<ModelCell> cells;
    private boolean faulty;

    CrashRun(long seed, Path scratch, UnaryOperator<Disk> wiring) {
        this.random = new Random(seed * 0x9E37_79B9_7F4A_7C15L);
        this.wiring = wiring;
        this.cells = Stream.of("A:1", "A:2", "B:1")
                .map(key -> new ModelCell(new CellKey(key), random))
                .toList();
        this.machine = new Machine(seed, scratch)
                .set("LOG_FOLD_BYTES", 1L << random.nextInt(10, 20))
                .set("LOG_COMPACT_FILES", random.nextInt(2, 5))
                .set("LOG_LARGE_COMMIT_BYTES", 4096);
    }

    void run() throws IOException {
        for (int life = 0; life < LIVES; life++) {
            // Early deaths fall within recovery.
            machine.disk.crashAtOperation(1 + random.nextInt(random.nextInt(3) == 0 ? 200 : 2500));
            faulty = false;
            try (Durability node = machine.start(wiring.apply(machine.disk))) {
                for (int step = 0; step < STEPS && !machine.disk.isDead(); step++) {
                    step(node);
                }
                if (random.nextInt(4) > 0) {
                    machine.disk.crashAtOperation(1);
                }
            } catch (IOException e) {
                if (!machine.disk.isDead()) {
                    throw e;
                }
            }
            cells.forEach(ModelCell::close);
            machine.disk = random.nextInt(3) == 0 ? machine.disk.killProcess() : machine.disk.crash();
        }
        try (Durability node = machine.start()) {
            for (ModelCell cell : cells) {
                cell.commit(node);
                cell.close();
            }
        }
        assertThat(machine.files("log")).isEmpty();
        assertThat(machine.disk.openFiles()).isZero();
    }

    private void step(Durability node) throws IOException {
        ModelCell cell = cells.get(random.nextInt(cells.size()));
        int choice = random.nextInt(100);
        if (faulty && choice < 20) {
            heal(node, cell);
        } else if (choice < 3) {
            faulty = true;
            machine.disk.fillAfter(random.nextInt(4000));
        } else if (choice < 6) {
            faulty = true;
            String part = SYNCED_PATHS.get(random.nextInt(SYNCED_PATHS.size()));
            machine.disk.failSyncs(path -> path.contains(part));
        } else if (choice < 10) {
            machine.time.advance(Duration.ofSeconds(11));
        } else if (choice < 25) {
            cell.close();
        } else if (!attempt(cell, () -> use(node, cell, choice))) {
            assertThat(faulty || machine.disk.isDead())
                    .as("a fault explains the failure")
                    .isTrue();
        }
    }

    private static void use(Durability node, ModelCell cell, int choice) throws IOException {
        if (choice < 28) {
            cell.delete(node);
        } else if (choice < 34) {
            cell.bookmark(node);
        } else if (choice < 64) {
            cell.append(node);
        } else {
            cell.commit(node);
        }
    }

    /** Once the fault clears, the same node must take writes again. */
    private void heal(Durability node, ModelCell cell) throws IOException {
        machine.disk.freeSpace();
        machine.disk.stopFailingSyncs();
        for (int i = 1; i < ATTEMPTS_AFTER_A_FAULT; i++) {
            attempt(cell, () -> cell.commit(node));
        }
        cells.forEach(ModelCell::close);
        if (!attempt(cell, () -> cell.commit(node)) && !machine.disk.isDead()) {
            throw new IOException("The node did not recover from a fault that has cleared");
        }
        faulty = false;
    }

    private static boolean attempt(ModelCell cell, Action action) {
        try {
            action.run();
            return true;
        } catch (CellJException e) {
            if (e.code() != ErrorCode.UNAVAILABLE) {
                throw e;
            }
        } catch (IOException _) {
            // The caller judges whether this may happen.
        }
        cell.close();
        return false;
    }

    private interface Action {
        void run() throws IOException;
    }
}
