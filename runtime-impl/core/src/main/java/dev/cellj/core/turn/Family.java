package dev.cellj.core.turn;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * An event together with the tasks that it started, and theirs. They share cursors, so those last until the last of
 * them has ended. Possessions are touched only in turns.
 */
public final class Family {
    private static final int FIRST_PRUNE_SIZE = 16;

    private final AtomicInteger members = new AtomicInteger(1);
    private @Nullable List<Possession> possessions;
    private int pruneSize = FIRST_PRUNE_SIZE;

    Family() {}

    /** Closes the possession when the family ends, unless it has closed by then. */
    public void own(Possession possession) {
        if (possessions == null) {
            possessions = new ArrayList<>();
        } else if (possessions.size() >= pruneSize) {
            // A task may loop for days.
            possessions.removeIf(owned -> !owned.isOpen());
            pruneSize = Math.max(FIRST_PRUNE_SIZE, 2 * possessions.size());
        }
        possessions.add(possession);
    }

    void join() {
        members.incrementAndGet();
    }

    void leave() {
        if (members.decrementAndGet() == 0 && possessions != null) {
            possessions.forEach(Possession::close);
        }
    }

    /** Something that must not outlive its family. */
    public interface Possession {
        boolean isOpen();

        /** Called in a turn; harmless if already closed. */
        void close();
    }
}
