package dev.cellj.log;

import java.io.IOException;
import java.util.Collection;

/** The two promises of durability that storage needs beyond its {@link dev.cellj.spi.store.ObjectStore}. */
public interface Folders {
    /** Deletes everything under the prefix, which ends with {@code /}, so that no crash brings any of it back. */
    void erase(String folder) throws IOException;

    /** Makes listed objects durable, even if their writer died. A store that lists only durable ones does nothing. */
    void confirm(Collection<String> keys) throws IOException;
}
