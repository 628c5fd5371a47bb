package dev.cellj.core.forward;

import dev.cellj.core.wire.Asking;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One errand on its way through a {@link Lane}. */
final class Passage {
    final Errand errand;
    final CompletableFuture<@Nullable Object> outcome;

    // Guarded by the lane.
    long place;
    long sentNanos;
    OptionalLong heldSinceNanos = OptionalLong.empty();

    /** Its latest exchange with another node. */
    volatile @Nullable Asking asking;

    Passage(Errand errand, CompletableFuture<@Nullable Object> outcome) {
        this.errand = errand;
        this.outcome = outcome;
    }
}
