package dev.cellj.core.turn;

import dev.cellj.api.CellJException;
import java.util.concurrent.CompletableFuture;

/** Something that wants to leave a cell. Exactly one method is called, on any thread; neither may block or throw. */
public interface Output {
    /** Every write that the output could reveal is durable. */
    void release();

    /** The cell has reset: the output must never leave. */
    void drop(CellJException reason);

    /** An output that nobody waits for. */
    static Output of(Runnable action) {
        return of(action, new CompletableFuture<>());
    }

    /** An output that runs the action, or else fails the future that waits for the action's effect. */
    static Output of(Runnable action, CompletableFuture<?> waiting) {
        return new Output() {
            @Override
            public void release() {
                action.run();
            }

            @Override
            public void drop(CellJException reason) {
                waiting.completeExceptionally(reason);
            }
        };
    }
}
