package dev.cellj.cli.cell;

import dev.cellj.cli.operator.CellOperations;
import java.io.IOException;
import java.nio.file.Path;

/** Where a command finds cells. */
interface CellSource {
    void operate(Work work) throws IOException;

    /** A folder with room for a database. */
    Path spareRoom();

    @FunctionalInterface
    interface Work {
        void run(CellOperations cells) throws IOException;
    }
}
