package dev.cellj.local;

import dev.cellj.fixtures.storage.CellStorageContract;
import dev.cellj.spi.storage.Durability;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.io.TempDir;

class LocalContractTest {
    private Machine machine;

    @BeforeEach
    void setUp(@TempDir Path scratch) {
        machine = new Machine(1, scratch);
    }

    @Nested
    class WithDefaults extends CellStorageContract {
        @Override
        protected Durability start() throws IOException {
            return machine.start();
        }

        @Override
        protected void crash() {
            machine.crash();
        }
    }

    @Nested
    class FoldingAndCompactingConstantly extends WithDefaults {
        @Override
        protected Durability start() throws IOException {
            return machine.set("LOG_FOLD_BYTES", 1).set("LOG_COMPACT_FILES", 2).start();
        }
    }
}
