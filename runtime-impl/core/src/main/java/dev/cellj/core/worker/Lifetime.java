package dev.cellj.core.worker;

import static java.lang.System.Logger.Level.WARNING;

import dev.cellj.core.turn.Threads;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** Counts the users of one deployment's code, of which serving is the first. Once none is left, none can start. */
final class Lifetime {
    private static final System.Logger LOG = System.getLogger(Lifetime.class.getName());

    private final AtomicInteger users = new AtomicInteger(1);
    private final List<Runnable> endings = new CopyOnWriteArrayList<>();

    /** False if it is over. */
    boolean enter() {
        return users.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
    }

    void leave() {
        if (users.decrementAndGet() == 0) {
            Threads.start(this::end);
        }
    }

    /** The actions run last first, on a thread of their own. */
    void atEnd(Runnable action) {
        endings.add(action);
    }

    private void end() {
        for (Runnable action : List.copyOf(endings).reversed()) {
            try {
                action.run();
            } catch (Throwable e) {
                LOG.log(WARNING, "A version of a Worker did not stop cleanly", e);
            }
        }
    }
}
