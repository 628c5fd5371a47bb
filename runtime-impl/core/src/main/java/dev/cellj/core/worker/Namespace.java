package dev.cellj.core.worker;

import dev.cellj.api.CellId;
import dev.cellj.api.CellJException;
import dev.cellj.api.CellNamespace;
import dev.cellj.api.ErrorCode;
import dev.cellj.core.call.StubType;
import dev.cellj.core.cell.CellAddress;
import dev.cellj.core.cell.CellDirectory;
import dev.cellj.core.cell.CellKind;
import dev.cellj.core.cell.Platform;
import dev.cellj.core.turn.Threads;
import dev.cellj.core.turn.Turns;
import dev.cellj.core.turn.Waits;
import dev.cellj.spi.CellKey;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The cells of one class, as one caller sees them. */
record Namespace<T>(
        CellDirectory directory,
        Platform platform,
        CellKind kind,
        StubType stubType,
        @Nullable Turns origin) implements CellNamespace<T> {
    private static final Duration LOOK_PAUSE = Duration.ofMillis(250);

    @Override
    @SuppressWarnings("unchecked") // The stub type was made from T.
    public T get(CellId id) {
        return (T) stubType.newStub(new CellAddress(directory, kind, kind.ids().own(id)), origin);
    }

    @Override
    public CellId idFromName(String name) {
        return kind.ids().fromName(name);
    }

    @Override
    public CellId newUniqueId() {
        return kind.ids().random(platform.random());
    }

    @Override
    public CellId idFromString(String hex) {
        return kind.ids().parse(hex);
    }

    @Override
    public boolean exists(CellId id) {
        CellKey key = keyOf(id);
        CompletableFuture<Boolean> found = new CompletableFuture<>();
        return Waits.call(origin, () -> look(key, platform.time().nanoTime(), found), found);
    }

    @Override
    public void delete(CellId id) {
        CellKey key = keyOf(id);
        CompletableFuture<@Nullable Object> done = new CompletableFuture<>();
        Waits.call(
                origin,
                () -> {
                    try {
                        directory.routes().erase(key, done);
                    } catch (CellJException refused) {
                        done.completeExceptionally(refused);
                    }
                },
                done);
    }

    /** Storage does its I/O on a thread that no Worker can interrupt. In a fleet this waits for a takeover, as a call does. */
    private void look(CellKey key, long startNanos, CompletableFuture<Boolean> found) {
        Threads.start(() -> {
            try {
                found.complete(platform.storage().exists(key));
            } catch (IOException | RuntimeException e) {
                if (platform.inFleet()
                        && platform.time().nanoTime() - startNanos
                                < platform.limits().holdTime().toNanos()) {
                    platform.time().schedule(LOOK_PAUSE, () -> look(key, startNanos, found));
                } else {
                    found.completeExceptionally(new CellJException(
                            ErrorCode.UNAVAILABLE, "Cannot look for " + key + ": " + e.getMessage(), e));
                }
            }
        });
    }

    private CellKey keyOf(CellId id) {
        return kind.ids().keyOf(kind.ids().own(id));
    }
}
