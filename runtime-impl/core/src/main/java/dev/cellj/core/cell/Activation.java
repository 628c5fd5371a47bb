package dev.cellj.core.cell;

import static java.lang.System.Logger.Level.ERROR;
import static java.util.Objects.requireNonNull;

import dev.cellj.api.Cell;
import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.RemoteError;
import dev.cellj.core.call.Call;
import dev.cellj.core.identity.Identity;
import dev.cellj.core.storage.CellDatabase;
import dev.cellj.core.storage.InstanceStorage;
import dev.cellj.core.turn.Threads;
import dev.cellj.core.turn.Turns;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.lease.Epoch;
import dev.cellj.spi.lease.Ownership;
import dev.cellj.spi.page.PageSource;
import dev.cellj.spi.page.Position;
import dev.cellj.spi.storage.CellStream;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One stay of a cell in memory: acquire the lease, restore the database, construct the instance, run its events, then
 * give it all back.
 *
 * <p>Calls queue from the first moment. Nothing is opened before the previous activation of the same cell has closed,
 * so a cell never has two working copies or two streams. Whatever fails, the activation ends and the next call makes a
 * new one.
 */
final class Activation implements Turns.Owner {
    private static final System.Logger LOG = System.getLogger(Activation.class.getName());

    private final Platform platform;
    private final CellClass cellClass;
    private final CellKey key;
    private final Turns turns;
    private final CompletableFuture<@Nullable Void> opened = new CompletableFuture<>();
    private final CompletableFuture<@Nullable Void> closed = new CompletableFuture<>();
    private final Residency residency;

    private volatile Identity id;

    // Written before opened completes.
    private boolean owned;
    private @Nullable CellDatabase database;

    /** Used only in turns. */
    private @Nullable Cell instance;

    /** Whether a call has come since eviction last looked. */
    volatile boolean recentlyUsed;

    Activation(Platform platform, Residency residency, CellAddress address) {
        this.platform = platform;
        this.residency = residency;
        cellClass = address.cellClass();
        key = address.key();
        id = address.id();
        turns = new Turns(this, platform.limits(), platform.time());
    }

    /** Starts opening, once the activation before it, if any, has closed. */
    void start(@Nullable CompletableFuture<?> predecessorClosed) {
        Threads.unstarted(classLoader(), () -> {
                    if (predecessorClosed != null) {
                        predecessorClosed.join();
                    }
                    run();
                })
                .start();
    }

    /** Queues the call; false if the activation has ended. */
    boolean submit(Identity addressedAs, Call call, int callDepth, CompletableFuture<@Nullable Object> reply) {
        if (!recentlyUsed) {
            recentlyUsed = true;
        }
        if (id.name().isEmpty() && addressedAs.name().isPresent()) {
            id = addressedAs;
        }
        return turns.submit(
                () -> cellClass.methods().dispatch(requireNonNull(instance), call, turns), reply, callDepth);
    }

    Turns turns() {
        return turns;
    }

    Identity id() {
        return id;
    }

    /** Completes, never exceptionally, once everything is given back. */
    CompletableFuture<@Nullable Void> closed() {
        return closed;
    }

    @Override
    public String describe() {
        return "Cell " + cellClass.name() + " "
                + id.name().map(name -> "'%.100s'".formatted(name)).orElseGet(id::toString);
    }

    @Override
    public ClassLoader classLoader() {
        return cellClass.classLoader();
    }

    @Override
    public boolean isLeaseHeld() {
        return platform.lease().isHeld();
    }

    @Override
    public void ended(boolean settled) {
        residency.leave(this);
        Threads.start(() -> close(settled));
    }

    private void run() {
        InstanceStorage storage;
        try {
            turns.checkAlive();
            database = openDatabase(acquire());
            storage = new InstanceStorage(database, platform.values());
        } catch (IOException | RuntimeException | Error e) {
            ErrorCode code = e instanceof CellJException coded && coded.code() == ErrorCode.CORRUPT_DATA
                    ? ErrorCode.CORRUPT_DATA
                    : ErrorCode.UNAVAILABLE;
            turns.failToStart(new CellJException(code, describe() + " could not be opened: " + e.getMessage()), e);
            return;
        } finally {
            opened.complete(null);
        }
        turns.begin(() -> storage.commit(id.name()), () -> construct(storage));
    }

    private Epoch acquire() {
        return switch (platform.lease().acquire(key, turns::loseOwnership)) {
            case Ownership.Ours(Epoch epoch) -> {
                owned = true;
                yield epoch;
            }
            case Ownership.Elsewhere(String address) ->
                throw new CellJException(ErrorCode.UNAVAILABLE, "the node at " + address + " owns it.");
        };
    }

    private CellDatabase openDatabase(Epoch epoch) throws IOException {
        CellStream stream = platform.storage().open(key, epoch, turns);
        try {
            PageSource pages = stream.restore();
            Position position = pages.position();
            return new CellDatabase(turns, platform.sql().open(key, pages), stream, position);
        } catch (IOException | RuntimeException | Error e) {
            stream.close();
            throw e;
        }
    }

    private void construct(InstanceStorage storage) {
        try {
            if (id.name().isEmpty()) {
                storage.storedName().ifPresent(name -> id = id.named(name));
            }
            instance = cellClass.instantiate(new InstanceContext(platform, this, storage), turns);
        } catch (Throwable e) {
            turns.failToStart(new RemoteError(e.getClass().getName(), Objects.toString(e.getMessage(), "")), e);
        }
    }

    private void close(boolean settled) {
        try {
            opened.join();
            try {
                if (database != null) {
                    database.close(settled);
                }
            } finally {
                if (owned) {
                    platform.lease().release(key);
                }
            }
        } catch (InterruptedException | RuntimeException e) {
            LOG.log(ERROR, describe() + " did not close cleanly", e);
        } finally {
            closed.complete(null);
        }
    }
}
