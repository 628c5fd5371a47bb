package dev.cellj.core.call;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Where a stub sends its calls. Equal destinations make equal stubs. */
public interface Destination {
    /**
     * Queues the call without blocking, behind those delivered earlier. The future gets a {@link Reply}.
     *
     * @param callDepth how many calls wait on this one, itself included
     * @throws dev.cellj.api.CellJException if the call is refused
     */
    void deliver(Call call, int callDepth, CompletableFuture<@Nullable Object> reply);

    /** Whether it is a facet of its caller. */
    default boolean isFacet() {
        return false;
    }
}
