package dev.cellj.spi.sql;

import java.io.IOException;
import java.nio.file.Path;

/** Reads SQLite files that other programs wrote. */
public interface SqliteFiles {
    /**
     * Checks a database, and copies it to a new file that a cell can take over: one with pages of the default size,
     * and with whatever its write-ahead log has committed. The source's data is not changed. Scratch files may be
     * left beside the target, so give it a folder of its own.
     *
     * @throws dev.cellj.api.CellJException if the source is no sound database, or one that a cell cannot use
     */
    void copyForCell(Path source, Path target) throws IOException;
}
