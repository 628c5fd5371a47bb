package dev.cellj.spi.sql;

import dev.cellj.spi.CellKey;
import dev.cellj.spi.page.PageSource;
import java.io.IOException;

/** The port that gives a cell its SQLite database. Implementations are thread-safe. */
public interface OpenCellSql extends AutoCloseable {
    /**
     * Opens a working copy of the pages, for a cell that has none open. May block. Takes charge of the source, and
     * closes it when it no longer needs it, on failure too.
     */
    CellSql open(CellKey cell, PageSource pages) throws IOException;

    /** Deletes whatever was kept of a cell that has no open database, and of its facets. */
    void discard(CellKey cell) throws IOException;

    /** Called once every database is closed. */
    @Override
    void close();
}
