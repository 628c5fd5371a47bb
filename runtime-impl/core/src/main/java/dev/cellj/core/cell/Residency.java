package dev.cellj.core.cell;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.core.limit.Limits;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;

/**
 * Keeps the number of cells in memory under its cap, by the clock algorithm: a call only sets a flag, and eviction
 * gives a flagged cell a second chance.
 */
final class Residency {
    private final Limits limits;

    /** Guarded by this; the next to be considered is first. */
    private final SequencedSet<Activation> residents = new LinkedHashSet<>();

    private boolean closed;

    Residency(Limits limits) {
        this.limits = limits;
    }

    /**
     * Makes room for the cell, or throws if every resident is busy.
     *
     * @param firstUse makes the cell busy, before anyone could evict it unused
     */
    synchronized void admit(Activation cell, Runnable firstUse) {
        if (closed) {
            throw new CellJException(ErrorCode.UNAVAILABLE, "The node is stopping.");
        }
        for (int looks = 2 * residents.size(); residents.size() >= limits.residentCells(); looks--) {
            if (looks == 0) {
                throw new CellJException(
                        ErrorCode.OVERLOADED,
                        "All %d cells in memory are busy (CELLJ_MAX_RESIDENT_CELLS).".formatted(residents.size()));
            }
            Activation candidate = residents.getFirst();
            residents.addLast(candidate);
            if (candidate.recentlyUsed) {
                candidate.recentlyUsed = false;
            } else {
                candidate.turns().retire();
            }
        }
        firstUse.run();
        residents.add(cell);
    }

    /** Admits no more cells, and returns those that are still in memory. */
    synchronized List<Activation> close() {
        closed = true;
        return List.copyOf(residents);
    }

    synchronized void leave(Activation cell) {
        residents.remove(cell);
    }
}
