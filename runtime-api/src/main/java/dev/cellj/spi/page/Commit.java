package dev.cellj.spi.page;

import java.io.IOException;

/** What one transaction changed. It may be far larger than memory, and is valid until its database's next use. */
public interface Commit {
    int pageSize();

    /** The database's length in pages afterwards. */
    int pageCount();

    /** The database's {@link DatabaseChecksum} afterwards. */
    long checksum();

    /** How many pages {@link #copyTo} hands over. */
    int changedPageCount();

    /**
     * Hands over the changed pages in ascending order. They include every page that the database grew by, and never
     * the lock page or one past the end.
     */
    void copyTo(PageSink sink) throws IOException;
}
