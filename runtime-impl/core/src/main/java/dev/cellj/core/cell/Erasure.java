package dev.cellj.core.cell;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.core.route.NotHereException;
import dev.cellj.core.turn.NotStartedException;
import dev.cellj.core.turn.Threads;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Deletes a cell's or facet's stored data, between the activation before it and the one after. */
final class Erasure implements Tenant {
    private final CompletableFuture<@Nullable Void> closed = new CompletableFuture<>();

    /** Dismisses the predecessor. {@code afterwards} runs if the data has gone, before any later activation opens. */
    Erasure(
            Platform platform,
            Site site,
            @Nullable Tenant predecessor,
            Runnable afterwards,
            CompletableFuture<@Nullable Object> done) {
        if (predecessor != null) {
            predecessor.dismiss("it was deleted.");
        }
        Threads.start(() -> {
            if (predecessor != null) {
                predecessor.closed().join();
            }
            try (var _ = site.acquire(() -> {})) {
                platform.sql().discard(site.key());
                platform.storage().delete(site.key());
                afterwards.run();
            } catch (NotHereException | NotStartedException e) {
                done.completeExceptionally(e);
            } catch (IOException | RuntimeException | Error e) {
                done.completeExceptionally(new CellJException(
                        ErrorCode.NOT_DURABLE, site.key() + " may not have been deleted: " + e.getMessage(), e));
            } finally {
                closed.complete(null);
                done.complete(true);
            }
        });
    }

    @Override
    public CompletableFuture<@Nullable Void> closed() {
        return closed;
    }

    @Override
    public void dismiss(String why) {}
}
