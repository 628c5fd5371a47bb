package dev.cellj.cli.deploy;

import static java.lang.System.Logger.Level.ERROR;

import dev.cellj.spi.Host;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Polls a {@link WorkerFolder}. Polling, unlike the system's notices, also works on mounted volumes. */
public final class FolderWatch implements Watch {
    private static final System.Logger LOG = System.getLogger(FolderWatch.class.getName());
    private static final long SETTING_LIMIT_MS = Duration.ofDays(1).toMillis();
    private static final Duration STOP_WAIT = Duration.ofSeconds(10);

    private final ScheduledExecutorService thread;

    public FolderWatch(WorkerFolder folder, Deployer deployer, Host host) {
        long periodMs = host.settings().number("WATCH_MS", 250, 1, SETTING_LIMIT_MS);
        Duration grace = Duration.ofMillis(host.settings().number("REMOVE_AFTER_MS", 5000, 0, SETTING_LIMIT_MS));
        thread = Executors.newSingleThreadScheduledExecutor(
                Thread.ofPlatform().name("cellj-deploy").daemon().factory());
        Runnable poll = () -> {
            try {
                folder.poll(deployer, grace, host.time().nanoTime());
            } catch (RuntimeException | Error e) {
                LOG.log(ERROR, "A change to the Workers failed", e);
            }
        };
        var _ = thread.scheduleWithFixedDelay(poll, periodMs, periodMs, TimeUnit.MILLISECONDS);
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
}
