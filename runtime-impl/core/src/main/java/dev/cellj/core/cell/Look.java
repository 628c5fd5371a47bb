package dev.cellj.core.cell;

import dev.cellj.spi.fleet.Residents.NextWake;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Has a cell run what is due. {@code done} gets its {@link NextWake}. */
record Look(Runnable starting, CompletableFuture<@Nullable Object> done) implements Job {
    @Override
    public NextWake run(Instance instance) {
        starting.run();
        return instance.look();
    }
}
