package dev.cellj.core.cell;

import dev.cellj.core.turn.Threads;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Keeps a cell out of memory, and its lease unasked for, while work is done that may give it to another node. */
final class Vacancy implements Tenant {
    private final CompletableFuture<@Nullable Void> closed = new CompletableFuture<>();
    private final @Nullable Tenant predecessor;

    /** Waits for the predecessor, which it leaves to others to end. */
    Vacancy(@Nullable Tenant predecessor, Runnable work, CompletableFuture<Boolean> done) {
        this.predecessor = predecessor;
        Threads.start(() -> {
            if (predecessor != null) {
                predecessor.closed().join();
            }
            try {
                work.run();
                done.complete(true);
            } catch (RuntimeException | Error e) {
                done.completeExceptionally(e);
            } finally {
                closed.complete(null);
            }
        });
    }

    @Override
    public CompletableFuture<@Nullable Void> closed() {
        return closed;
    }

    @Override
    public void dismiss(String why) {
        if (predecessor != null) {
            predecessor.dismiss(why);
        }
    }
}
