package dev.cellj.core.cell;

import dev.cellj.api.ErrorCode;
import dev.cellj.core.call.Call;
import dev.cellj.spi.CellKey;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;

/** Finds a cell's one activation on this node, or starts it. An ended activation stays listed until it has closed. */
public final class CellDirectory {
    private final Platform platform;
    private final Residency residency;
    private final ConcurrentMap<CellKey, Activation> activations = new ConcurrentHashMap<>();

    public CellDirectory(Platform platform) {
        this.platform = platform;
        residency = new Residency(platform.limits());
    }

    /** Whether no cell has anything to do. */
    public boolean isIdle() {
        return activations.values().stream()
                .allMatch(cell -> cell.turns().hasEnded() || cell.turns().isIdle());
    }

    /** Refuses new cells, retires the idle ones, resets the rest, and waits until all have closed. */
    public void stop() {
        List<Activation> residents = residency.close();
        for (Activation cell : residents) {
            if (!cell.turns().retire()) {
                cell.turns().reset(ErrorCode.CELL_RESET, "the node is stopping.", null);
            }
        }
        residents.forEach(cell -> cell.closed().join());
        activations.values().forEach(ending -> ending.closed().join());
    }

    void deliver(CellAddress address, Call call, int callDepth, CompletableFuture<@Nullable Object> reply) {
        Activation known = activations.get(address.key());
        if (known != null && known.submit(address.id(), call, callDepth, reply)) {
            return;
        }
        activations.compute(address.key(), (key, current) -> {
            if (current != null && current.submit(address.id(), call, callDepth, reply)) {
                return current;
            }
            Activation fresh = new Activation(platform, residency, address);
            residency.admit(fresh, () -> fresh.submit(address.id(), call, callDepth, reply));
            var _ = fresh.closed().thenRun(() -> activations.remove(key, fresh));
            fresh.start(current == null ? null : current.closed());
            return fresh;
        });
    }
}
