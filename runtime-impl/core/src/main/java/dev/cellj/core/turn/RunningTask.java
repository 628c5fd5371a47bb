package dev.cellj.core.turn;

import static java.lang.System.Logger.Level.WARNING;

import dev.cellj.api.Task;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A task of a Worker or a cell. A failure that nobody is waiting for is logged, so that none goes unseen. */
public final class RunningTask<T extends @Nullable Object> implements Task<T> {
    private static final System.Logger LOG = System.getLogger(RunningTask.class.getName());

    private final CompletableFuture<T> result;
    private volatile boolean joined;

    /** Starts the work through the given means. The owner names it in the log. */
    public RunningTask(Object owner, Callable<T> work, Function<Callable<T>, CompletableFuture<T>> starter) {
        result = starter.apply(() -> {
            try {
                return work.call();
            } catch (Throwable e) {
                Turns cell = Waits.sender(null);
                // A reset fails every task, and has logged why.
                if (!joined && (cell == null || !cell.hasEnded())) {
                    LOG.log(WARNING, "A task of " + owner + " failed", e);
                }
                throw e;
            }
        });
    }

    @Override
    public T join() {
        joined = true;
        return Waits.join("Joining an unfinished task", result);
    }

    @Override
    public boolean isDone() {
        return result.isDone();
    }
}
