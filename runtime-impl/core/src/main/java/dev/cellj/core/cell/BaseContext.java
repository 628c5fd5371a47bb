package dev.cellj.core.cell;

import dev.cellj.api.Action;
import dev.cellj.api.ExecutionContext;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.Task;
import dev.cellj.core.body.Bodies;
import dev.cellj.core.turn.RunningTask;
import dev.cellj.core.turn.Turns;
import dev.cellj.core.turn.Waits;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** What the contexts of Workers and of cells do alike. They differ in how a task starts. */
public abstract class BaseContext implements ExecutionContext {
    private final Platform platform;
    private final @Nullable Turns origin;

    /** The origin is the instance of a cell that the context belongs to, if any. */
    protected BaseContext(Platform platform, @Nullable Turns origin) {
        this.platform = platform;
        this.origin = origin;
    }

    /** Starts the work on a thread of its own. */
    protected abstract <T extends @Nullable Object> CompletableFuture<T> start(Callable<T> work);

    @Override
    public final void waitUntil(Action work) {
        var _ = async(work);
    }

    @Override
    public final Response fetch(Request request) {
        Request leaving = Bodies.send(request, Waits.sender(origin));
        return Waits.outbound(
                origin, "fetch", () -> Bodies.send(platform.internet().fetch(leaving), null));
    }

    @Override
    public final void sleep(Duration duration) {
        Waits.sleep(platform.time(), duration);
    }

    @Override
    public final Clock clock() {
        return platform.time().clock();
    }

    @Override
    public final <T extends @Nullable Object> Task<T> async(Callable<T> work) {
        return new RunningTask<>(this, work, this::start);
    }

    @Override
    public final <T extends @Nullable Object> T outsideTurn(Callable<T> work) {
        return Waits.outbound(origin, "outsideTurn", work);
    }
}
