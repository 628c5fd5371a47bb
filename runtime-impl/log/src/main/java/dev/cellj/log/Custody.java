package dev.cellj.log;

import dev.cellj.spi.CellKey;
import java.io.IOException;
import java.util.Collection;

/** What a log must make sure of, beyond its {@link dev.cellj.spi.store.ObjectStore}, before it deletes a cell's files. */
public interface Custody {
    /** Makes listed objects durable, even if their writer died. A store that lists only durable ones does nothing. */
    void confirm(Collection<String> keys) throws IOException;

    /**
     * Asks afresh. If this node still owns the cell, any later owner will find the files that it has stored so far, and
     * so will not build on an older epoch.
     */
    boolean stillOwns(CellKey cell) throws IOException;
}
