package dev.cellj.core.turn;

/** Commits a turn's writes. */
public interface Committer {
    /** What {@link #commit} returns for a turn that changed nothing. */
    long NOTHING = 0;

    /** Commits, and returns the TXID that a proof must reach. On failure it resets the cell and throws. */
    long commit();

    /** Whether the turn has writes that are not yet committed. */
    boolean hasWrites();
}
