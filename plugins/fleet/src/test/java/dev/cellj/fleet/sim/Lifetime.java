package dev.cellj.fleet.sim;

import dev.cellj.spi.time.Timekeeper;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** One process: its threads, its timers and its clocks. While it is paused, and once it is dead, none of it runs. */
final class Lifetime implements Timekeeper {
    private static final long START_MILLIS =
            Instant.parse("2027-01-01T00:00:55Z").toEpochMilli();

    private final Scheduler scheduler;
    private final String label;
    private final Clock clock = ((InstantSource) () -> Instant.ofEpochMilli(millis())).withZone(ZoneOffset.UTC);
    private final Set<Thread> threads = new LinkedHashSet<>();
    private final List<Runnable> held = new ArrayList<>();
    private long skewMillis;
    private long missedNanos;
    private boolean paused;
    private boolean dead;

    Lifetime(Scheduler scheduler, String label) {
        this.scheduler = scheduler;
        this.label = label;
    }

    @Override
    public Clock clock() {
        return clock;
    }

    @Override
    public long nanoTime() {
        return scheduler.now() - missedNanos;
    }

    @Override
    public Scheduled schedule(Duration delay, Runnable task) {
        return new Timer(nanoTime() + delay.toNanos(), task);
    }

    @Override
    public Thread newThread(String name, Runnable task) {
        return new Strand(name, task).thread;
    }

    void spawn(String name, Runnable task) {
        newThread(name, task).start();
    }

    /** Blocks one of this process's threads. */
    void sleep(long nanos) {
        CompletableFuture<Void> over = new CompletableFuture<>();
        scheduler.after(nanos, this, () -> over.complete(null));
        over.join();
    }

    /** Sets the wall clock this far ahead of the true time. */
    void skew(long millis) {
        skewMillis = millis;
    }

    /** Sets both clocks back, as for a virtual machine that was suspended for so long. */
    void miss(long nanos) {
        missedNanos += nanos;
        skewMillis -= nanos / 1_000_000;
    }

    void pause() {
        paused = true;
    }

    void resume() {
        paused = false;
        held.forEach(work -> scheduler.submit(this, work));
        held.clear();
    }

    boolean isPaused() {
        return paused;
    }

    void kill() {
        dead = true;
        threads.forEach(VirtualThreads::abandon);
    }

    boolean isDead() {
        return dead;
    }

    /** The scheduler has chosen a piece of this process's work. */
    void run(Runnable work) {
        if (dead) {
            return;
        }
        if (paused) {
            held.add(work);
        } else {
            work.run();
        }
    }

    @Override
    public String toString() {
        return label;
    }

    private long millis() {
        return START_MILLIS + scheduler.now() / 1_000_000 + skewMillis;
    }

    private final class Strand implements Executor {
        final Thread thread;

        Strand(String name, Runnable task) {
            thread = VirtualThreads.on(this)
                    .name(name)
                    .uncaughtExceptionHandler((_, e) -> scheduler.fail(e))
                    .unstarted(task);
            threads.add(thread);
        }

        @Override
        public void execute(Runnable untilParked) {
            scheduler.submit(Lifetime.this, () -> {
                untilParked.run();
                switch (thread.getState()) {
                    case TERMINATED -> threads.remove(thread);
                    // The JDK would wake it from a thread of its own, at a moment that no seed decides.
                    case BLOCKED ->
                        scheduler.fail(new AssertionError(
                                "A monitor is held across a wait: " + Arrays.toString(thread.getStackTrace())));
                    default -> {}
                }
            });
        }
    }

    private final class Timer implements Scheduled, Runnable {
        private final long dueNanos;
        private final Runnable task;
        private Scheduled pending;
        private boolean cancelled;

        Timer(long dueNanos, Runnable task) {
            this.dueNanos = dueNanos;
            this.task = task;
            this.pending = arm();
        }

        @Override
        public void run() {
            if (cancelled) {
                return;
            }
            if (nanoTime() < dueNanos) {
                pending = arm();
            } else {
                task.run();
            }
        }

        @Override
        public void cancel() {
            cancelled = true;
            pending.cancel();
        }

        private Scheduled arm() {
            return scheduler.after(dueNanos - nanoTime(), Lifetime.this, this);
        }
    }
}
