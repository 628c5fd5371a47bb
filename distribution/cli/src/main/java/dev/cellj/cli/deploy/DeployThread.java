package dev.cellj.cli.deploy;

import static java.lang.System.Logger.Level.ERROR;

import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** The thread on which a {@link Watch} changes the Workers. A change that fails is logged, and stops no later one. */
final class DeployThread implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(DeployThread.class.getName());
    private static final Duration STOP_WAIT = Duration.ofSeconds(10);

    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("cellj-deploy").daemon().factory());

    /** Throws once this is closed. */
    void run(Runnable change) {
        thread.execute(() -> attempt(change));
    }

    void repeat(Duration period, Runnable change) {
        var _ = thread.scheduleWithFixedDelay(
                () -> attempt(change), period.toMillis(), period.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** A deployment that has begun is not interrupted, since that would close the files that it is writing. */
    @Override
    public void close() {
        thread.shutdown();
        try {
            if (!thread.awaitTermination(STOP_WAIT.toMillis(), TimeUnit.MILLISECONDS)) {
                LOG.log(ERROR, "The node stops in the middle of a deployment.");
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private static void attempt(Runnable change) {
        try {
            change.run();
        } catch (RuntimeException | Error e) {
            LOG.log(ERROR, "A change to the Workers failed", e);
        }
    }
}
