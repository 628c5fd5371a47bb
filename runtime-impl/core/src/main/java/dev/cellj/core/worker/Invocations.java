package dev.cellj.core.worker;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.core.limit.Limits;
import dev.cellj.core.limit.Watchdog;
import dev.cellj.core.turn.Threads;
import dev.cellj.core.turn.Unchecked;
import dev.cellj.spi.time.Timekeeper;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The requests and tasks of Workers that are running on a node. Each is interrupted at the end of its budget. */
public final class Invocations {
    private final Timekeeper time;
    private final Duration budget;
    private final Set<Invocation> running = ConcurrentHashMap.newKeySet();
    private final Watchdog watchdog;

    public Invocations(Timekeeper time, Limits limits) {
        this.time = time;
        budget = limits.handlerBudget();
        watchdog = new Watchdog(time, this::interruptOverdue);
    }

    public boolean isIdle() {
        return running.isEmpty();
    }

    /** Interrupts all that still runs. */
    public void stop() {
        running.forEach(Invocation::expire);
    }

    /** Runs a Worker's code on this thread. */
    <T extends @Nullable Object> T run(ClassLoader code, Callable<T> work) {
        return Threads.withContext(code, () -> admit().run(work));
    }

    /** Runs a Worker's code on a new thread. It counts as running from now, so a stop cannot miss it. */
    <T extends @Nullable Object> void start(ClassLoader code, Callable<T> work, CompletableFuture<T> result) {
        Invocation invocation = admit();
        Threads.unstarted(code, () -> {
                    try {
                        result.complete(invocation.run(work));
                    } catch (Throwable e) {
                        result.completeExceptionally(e);
                    }
                })
                .start();
    }

    private Invocation admit() {
        if (running.size() >= Limits.WORKER_INVOCATIONS) {
            throw new CellJException(
                    ErrorCode.OVERLOADED,
                    "This node already runs " + Limits.WORKER_INVOCATIONS + " requests and tasks of Workers.");
        }
        Invocation invocation = new Invocation();
        running.add(invocation);
        watchdog.arm();
        return invocation;
    }

    private boolean interruptOverdue() {
        long now = time.nanoTime();
        running.stream()
                .filter(each -> now - each.startNanos >= budget.toNanos())
                .forEach(Invocation::expire);
        return !running.isEmpty();
    }

    private final class Invocation {
        final long startNanos = time.nanoTime();

        // Guarded by this, so that no interrupt reaches the thread once it has gone on to other work.
        private @Nullable Thread thread;
        private boolean expired;

        <T extends @Nullable Object> T run(Callable<T> work) {
            synchronized (this) {
                thread = Thread.currentThread();
            }
            try {
                return work.call();
            } catch (Exception e) {
                throw hasExpired() ? timedOut(e) : Unchecked.rethrow(e);
            } finally {
                end();
            }
        }

        synchronized void expire() {
            if (thread != null) {
                expired = true;
                thread.interrupt();
            }
        }

        private synchronized boolean hasExpired() {
            return expired;
        }

        private synchronized void end() {
            thread = null;
            running.remove(this);
            if (expired) {
                Thread.interrupted();
            }
        }

        private CellJException timedOut(Exception cause) {
            return new CellJException(
                    ErrorCode.TIMED_OUT,
                    "The Worker ran past the budget of " + budget.toSeconds() + " s (CELLJ_HANDLER_BUDGET_S).",
                    cause);
        }
    }
}
