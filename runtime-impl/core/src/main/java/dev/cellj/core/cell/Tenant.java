package dev.cellj.core.cell;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Whatever has a cell's stored data to itself for a while. Each waits for the one before it to close. */
interface Tenant {
    /** Completes, never exceptionally, once everything is given back. */
    CompletableFuture<@Nullable Void> closed();

    /** Ends at once whatever can be ended. */
    void dismiss(String why);
}
