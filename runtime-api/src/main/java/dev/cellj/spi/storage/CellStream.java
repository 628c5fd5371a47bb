package dev.cellj.spi.storage;

import dev.cellj.spi.page.Commit;
import dev.cellj.spi.page.PageSource;
import dev.cellj.spi.page.Position;
import java.io.IOException;
import java.time.Instant;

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

    /** Gives the cell the name to list it under, from the next commit on. */
    void label(String name);

    /**
     * Names the state after the last commit, all of which are proved, and keeps exactly that state for as long as
     * history reaches. Returns once that promise is durable. A cell's bookmarks sort by time, and are safe in a URL.
     */
    String bookmark() throws IOException;

    /**
     * As {@link #bookmark()}, for the latest state that history still has from that time or before.
     *
     * @throws dev.cellj.api.CellJException {@code NO_SUCH_HISTORY} if it has none
     */
    String bookmarkAt(Instant time) throws IOException;

    /**
     * The database at one of this cell's bookmarks.
     *
     * @throws dev.cellj.api.CellJException {@code NO_SUCH_HISTORY} if the text is none, or history no longer has it
     */
    PageSource restore(String bookmark) throws IOException;

    /** Ends the appends. Commits not yet proved may or may not survive; the next open settles which. */
    @Override
    void close();
}
