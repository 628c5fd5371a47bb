package dev.cellj.log;

import dev.cellj.spi.time.Timekeeper;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** A job that runs on a platform thread of its own when asked. Requests that come before it starts share one run. */
final class Chore implements AutoCloseable {
    private final Job job;
    private final ExecutorService thread;
    private @Nullable CompletableFuture<Void> nextRun;

    Chore(Timekeeper time, String threadName, Job job) {
        this.job = job;
        this.thread = Executors.newFixedThreadPool(1, task -> time.newThread(threadName, task));
    }

    /** Asks for a run that begins after this call. Never blocks. */
    synchronized CompletableFuture<Void> request() {
        if (thread.isShutdown()) {
            return CompletableFuture.failedFuture(new IOException("Storage is closed"));
        }
        if (nextRun == null) {
            CompletableFuture<Void> run = new CompletableFuture<>();
            thread.execute(() -> perform(run));
            nextRun = run;
        }
        return nextRun;
    }

    /** Asks for a run whose outcome the caller does not need. */
    void nudge() {
        var _ = request();
    }

    /** Waits for the runs that were asked for, and allows no more. */
    @Override
    public void close() {
        synchronized (this) {
            thread.shutdown();
        }
        // Unlike ExecutorService.close, this does not pass an interrupt on to the job.
        boolean interrupted = Thread.interrupted();
        thread.close();
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void perform(CompletableFuture<Void> run) {
        synchronized (this) {
            nextRun = null;
        }
        try {
            job.run();
            run.complete(null);
        } catch (IOException | RuntimeException | Error e) {
            run.completeExceptionally(e);
        }
    }

    @FunctionalInterface
    interface Job {
        void run() throws IOException;
    }
}
