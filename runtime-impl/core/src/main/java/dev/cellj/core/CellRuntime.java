package dev.cellj.core;

import dev.cellj.api.Fetcher;
import dev.cellj.core.cell.CellDirectory;
import dev.cellj.core.cell.Platform;
import dev.cellj.core.limit.Limits;
import dev.cellj.core.turn.Waits;
import dev.cellj.core.worker.Deployment;
import dev.cellj.core.worker.Invocations;
import dev.cellj.spi.Host;
import dev.cellj.spi.time.Timekeeper;
import dev.cellj.values.Values;
import java.time.Duration;

/** Runs Workers and their cells on the given ports. It knows nothing of HTTP servers, files or SQLite's driver. */
public final class CellRuntime implements AutoCloseable {
    private static final Duration STOP_POLL = Duration.ofMillis(10);

    private final Platform platform;
    private final CellDirectory directory;
    private final Invocations invocations;

    public CellRuntime(Ports ports, Host host, Values values) {
        platform = new Platform(
                ports.sql(),
                ports.durability().storage(),
                ports.durability().lease(),
                ports.internet(),
                host.time(),
                host.random(),
                values,
                Limits.from(host.settings()));
        directory = new CellDirectory(platform);
        invocations = new Invocations(host.time(), platform.limits());
    }

    /** Checks the Worker's classes and starts it. The result runs its {@code fetch} on the calling thread. */
    public Fetcher deploy(WorkerDefinition worker) {
        return new Deployment(worker, platform, directory, invocations);
    }

    /** Gives running work its grace, then ends what is left and closes every cell. */
    @Override
    public void close() {
        Timekeeper time = platform.time();
        long start = time.nanoTime();
        while (time.nanoTime() - start < platform.limits().stopGrace().toNanos()
                && !(invocations.isIdle() && directory.isIdle())) {
            Waits.sleep(time, STOP_POLL);
        }
        invocations.stop();
        directory.stop();
    }
}
