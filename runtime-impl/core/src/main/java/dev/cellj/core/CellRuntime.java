package dev.cellj.core;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.Fetcher;
import dev.cellj.core.cell.Platform;
import dev.cellj.core.limit.Limits;
import dev.cellj.core.socket.SendBudget;
import dev.cellj.core.socket.Sockets;
import dev.cellj.core.turn.Waits;
import dev.cellj.core.worker.Deployment;
import dev.cellj.core.worker.Fabric;
import dev.cellj.spi.Host;
import dev.cellj.spi.storage.CellStorage;
import dev.cellj.spi.time.Timekeeper;
import dev.cellj.values.Values;
import java.io.IOException;
import java.time.Duration;

/** Runs Workers and their cells on the given ports. It knows nothing of HTTP servers, files or SQLite's driver. */
public final class CellRuntime implements AutoCloseable {
    private static final Duration STOP_POLL = Duration.ofMillis(10);

    /** The share of the heap that all sockets' send queues together may fill before each is held to a small one. */
    private static final int SEND_QUEUE_HEAP_SHARE = 8;

    private final Fabric fabric;

    /** Reads the wake times of stored cells. Their alarms fire once their Worker is deployed. */
    public CellRuntime(Ports ports, Host host, Values values) {
        Limits limits = Limits.from(host.settings());
        SendBudget budget =
                new SendBudget(limits.socketQueueBytes(), Runtime.getRuntime().maxMemory() / SEND_QUEUE_HEAP_SHARE);
        CellStorage storage = ports.durability().storage();
        fabric = new Fabric(new Platform(
                ports.sql(),
                storage,
                ports.durability().lease(),
                ports.network(),
                ports.memory(),
                new Sockets(host.time(), values, budget),
                host.time(),
                host.random(),
                values,
                limits));
        try {
            storage.forEachWake(fabric.directory().wakes()::lower);
        } catch (IOException e) {
            throw new CellJException(
                    ErrorCode.UNAVAILABLE, "The cells' wake times cannot be read: " + e.getMessage(), e);
        }
    }

    /** Checks the Worker's classes and starts it. The result runs its {@code fetch} on the calling thread. */
    public Fetcher deploy(WorkerDefinition worker) {
        Deployment deployment = new Deployment(worker, fabric);
        fabric.deployments().put(worker.name(), deployment);
        fabric.directory().wakes().retryAll();
        return deployment;
    }

    public CellAdmin admin() {
        return new CellAdmin(fabric.directory(), fabric.platform().storage());
    }

    /** Starts no more alarms, gives running work its grace, then ends what is left and closes every cell. */
    @Override
    public void close() {
        fabric.directory().wakes().close();
        Timekeeper time = fabric.platform().time();
        long start = time.nanoTime();
        while (time.nanoTime() - start < fabric.platform().limits().stopGrace().toNanos()
                && !(fabric.invocations().isIdle() && fabric.directory().isIdle())) {
            Waits.sleep(time, STOP_POLL);
        }
        fabric.invocations().stop();
        fabric.directory().stop();
    }
}
