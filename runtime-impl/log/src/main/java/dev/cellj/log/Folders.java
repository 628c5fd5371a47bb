package dev.cellj.log;

import dev.cellj.spi.CellKey;
import java.io.IOException;

/** The folders of a store that one node has to itself. */
public interface Folders extends Custody {
    /** Deletes everything under the prefix, which ends with {@code /}, so that no crash brings any of it back. */
    void erase(String folder) throws IOException;

    @Override
    default boolean stillOwns(CellKey cell) {
        return true;
    }
}
