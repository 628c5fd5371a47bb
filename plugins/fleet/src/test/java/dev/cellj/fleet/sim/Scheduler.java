package dev.cellj.fleet.sim;

import dev.cellj.spi.time.Timekeeper;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs every thread and timer of a simulation on the calling thread, in an order that the seed decides. A thread runs
 * until it parks, and time jumps to the next timer when none is ready. So nothing in a simulation needs a lock.
 */
final class Scheduler {
    private static final long STEP_NANOS = 1_000;
    /** A run takes some thousand steps, so one that takes this many is going in circles. */
    private static final long STEP_LIMIT = 3_000_000;

    final SplittableRandom random;
    /** The process of all that is no node: the store, the clients and the faults. */
    final Lifetime world = new Lifetime(this, "world");

    private final Thread carrier = Thread.currentThread();
    private final @Nullable Consumer<String> tracer;
    private final List<Task> ready = new ArrayList<>();
    private final Queue<Task> timers = new PriorityQueue<>();
    private long now;
    private long scheduled;
    private long steps;
    private long digest;
    private long awaitedStep;
    private CompletableFuture<Void> stepReached = new CompletableFuture<>();
    private @Nullable Throwable failure;

    Scheduler(long seed, @Nullable Consumer<String> tracer) {
        this.random = new SplittableRandom(seed);
        this.tracer = tracer;
    }

    /** The true time, which no node can read. */
    long now() {
        return now;
    }

    /** Sums up all that has been traced, and when. */
    long digest() {
        return digest;
    }

    boolean chance(double probability) {
        return random.nextDouble() < probability;
    }

    <T> T pick(List<T> options) {
        return options.get(random.nextInt(options.size()));
    }

    void trace(Lifetime who, String what, String detail) {
        digest = ((digest * 31 + now) * 31 + what.hashCode()) * 31 + detail.hashCode();
        comment(() -> who + " " + what + " " + detail);
    }

    /** A line that only a reader of the trace needs. */
    void comment(Supplier<String> line) {
        if (tracer != null) {
            tracer.accept(String.format(Locale.ROOT, "%10.3f %s", now / 1e6, line.get()));
        }
    }

    /** Ends the run after this step. */
    void fail(Throwable cause) {
        if (failure == null) {
            failure = cause;
        }
    }

    void submit(Lifetime owner, Runnable work) {
        if (!Thread.currentThread().isVirtual() && !Thread.currentThread().equals(carrier)) {
            fail(new Disturbance(Thread.currentThread() + " woke a thread of " + owner));
            return;
        }
        ready.add(new Task(owner, now, 0, work));
    }

    Timekeeper.Scheduled after(long nanos, Lifetime owner, Runnable work) {
        Task timer = new Task(owner, now + Math.max(0, nanos), ++scheduled, work);
        timers.add(timer);
        return () -> timer.work = null;
    }

    /** Waits for so many steps of others. Unlike a wait for a time, it mostly ends in the middle of something. */
    void awaitSteps(int count) {
        awaitedStep = steps + count;
        stepReached = new CompletableFuture<>();
        stepReached.join();
    }

    /** Runs the script on a thread of the world, and all else beside it, until it ends or something fails. */
    void run(Callable<?> script) {
        CompletableFuture<Void> ended = new CompletableFuture<>();
        world.spawn("script", () -> {
            try {
                script.call();
                ended.complete(null);
            } catch (Exception e) {
                fail(e);
            }
        });
        while (!ended.isDone() && failure == null) {
            step();
        }
        if (failure != null) {
            throw failure instanceof AssertionError error ? error : new AssertionError(failure.toString(), failure);
        }
    }

    private void step() {
        while (!timers.isEmpty() && (ready.isEmpty() || timers.element().dueNanos <= now)) {
            Task timer = timers.remove();
            if (timer.work != null) {
                now = Math.max(now, timer.dueNanos);
                ready.add(timer);
            }
        }
        if (ready.isEmpty() || ++steps > STEP_LIMIT) {
            fail(new AssertionError(ready.isEmpty() ? "Every thread waits for another." : "The run does not end."));
            return;
        }
        now += STEP_NANOS;
        Collections.swap(ready, random.nextInt(ready.size()), ready.size() - 1);
        Task task = ready.removeLast();
        if (task.work != null) {
            task.owner.run(task.work);
        }
        if (steps == awaitedStep) {
            stepReached.complete(null);
        }
    }

    private static final class Task implements Comparable<Task> {
        final Lifetime owner;
        final long dueNanos;
        final long order;

        @Nullable
        Runnable work;

        Task(Lifetime owner, long dueNanos, long order, Runnable work) {
            this.owner = owner;
            this.dueNanos = dueNanos;
            this.order = order;
            this.work = work;
        }

        @Override
        public int compareTo(Task other) {
            return dueNanos == other.dueNanos
                    ? Long.compare(order, other.order)
                    : Long.compare(dueNanos, other.dueNanos);
        }
    }

    /** A thread outside the simulation has taken part, so the run is not its seed's. */
    static final class Disturbance extends AssertionError {
        Disturbance(String message) {
            super(message);
        }
    }
}
