package dev.cellj.log;

import dev.cellj.spi.CellKey;
import dev.cellj.spi.lease.Epoch;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Where the names and wake times of cells are known without opening them.
 *
 * <p>It hears of each commit as that is proved or replayed, and is published before the log is dropped. So what it
 * lacks is always in the log. Thread-safe, provided that calls about one cell do not overlap.
 */
public interface Catalog {
    /**
     * Hears of a commit of a cell, never of a facet's. Must not block.
     *
     * @param name what the cell is listed under from here on, or null for no change
     */
    void note(CellKey cell, Epoch epoch, long txid, long wakeAtMillis, @Nullable String name);

    /** Makes all that it has heard durable. */
    void publish() throws IOException;
}
