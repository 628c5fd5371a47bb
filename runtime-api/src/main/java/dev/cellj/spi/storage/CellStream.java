package dev.cellj.spi.storage;

import dev.cellj.spi.page.Commit;
import dev.cellj.spi.page.PageSource;
import dev.cellj.spi.page.Position;
import java.io.IOException;

/**
 * The commits of one cell during one activation. Used by one thread at a time. That may be a Worker's thread, which
 * can be interrupted at any moment: an interrupt must harm nothing that other cells share.
 */
public interface CellStream extends AutoCloseable {
    /** The wake time of a cell with no alarm. */
    long NEVER = Long.MAX_VALUE;

    /** The database as it stood when the stream opened. Called once, before any append. */
    PageSource restore() throws IOException;

    /**
     * Takes a commit, and returns before it is durable. Blocks for a bounded time while too much awaits folding.
     * After a failure the stream must be closed.
     *
     * @param wakeAtMillis when the cell next needs to run, in Unix time, or {@link #NEVER}
     * @return the position after the commit, whose TXID the {@link ProofListener} will hear
     */
    Position append(Commit commit, long wakeAtMillis) throws IOException;

    /** Ends the appends. Commits not yet proved may or may not survive; the next open settles which. */
    @Override
    void close();
}
