package dev.cellj.core.cell;

import dev.cellj.core.call.Call;
import dev.cellj.core.call.Destination;
import dev.cellj.core.identity.Identity;
import dev.cellj.spi.CellKey;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One cell as a stub knows it, whether or not it is in memory. */
public record CellAddress(CellDirectory directory, CellClass cellClass, Identity id, CellKey key)
        implements Destination {
    public CellAddress(CellDirectory directory, CellClass cellClass, Identity id) {
        this(directory, cellClass, id, cellClass.ids().keyOf(id));
    }

    @Override
    public void deliver(Call call, int callDepth, CompletableFuture<@Nullable Object> reply) {
        directory.deliver(this, call, callDepth, reply);
    }

    @Override
    public String toString() {
        return key.toString();
    }
}
