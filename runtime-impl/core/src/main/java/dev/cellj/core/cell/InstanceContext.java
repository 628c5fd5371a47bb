package dev.cellj.core.cell;

import dev.cellj.api.CellContext;
import dev.cellj.api.CellId;
import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.Facets;
import dev.cellj.api.Request;
import dev.cellj.api.Storage;
import dev.cellj.api.WebSocket;
import dev.cellj.core.turn.Turns;
import dev.cellj.core.turn.Waits;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;

/** The context that one instance of a cell is handed. */
final class InstanceContext extends BaseContext implements CellContext {
    private final Activation activation;
    private final Turns turns;
    private final Storage storage;

    InstanceContext(Platform platform, Activation activation, Storage storage) {
        super(platform, activation.turns());
        this.activation = activation;
        this.storage = storage;
        turns = activation.turns();
    }

    @Override
    public CellId id() {
        return activation.id();
    }

    @Override
    public Storage storage() {
        return storage;
    }

    @Override
    public <T extends @Nullable Object> T blockConcurrencyWhile(Callable<T> work) {
        return turns.exclusion().blockConcurrencyWhile(work);
    }

    @Override
    public <T extends @Nullable Object> T inTurn(Callable<T> work) {
        return Waits.inTurn(turns, work);
    }

    @Override
    public Lock lock(String name) {
        return turns.locks().named(name);
    }

    @Override
    public void abort(String reason) {
        turns.reset(ErrorCode.CELL_RESET, reason, null);
        turns.checkAlive();
    }

    @Override
    public WebSocket acceptWebSocket(Request request, String... tags) {
        throw new CellJException(ErrorCode.UNSUPPORTED, "This version of CellJ has no WebSockets.");
    }

    @Override
    public List<WebSocket> getWebSockets() {
        throw new CellJException(ErrorCode.UNSUPPORTED, "This version of CellJ has no WebSockets.");
    }

    @Override
    public Facets facets() {
        throw new CellJException(ErrorCode.UNSUPPORTED, "This version of CellJ has no facets.");
    }

    @Override
    protected <T extends @Nullable Object> CompletableFuture<T> start(Callable<T> work) {
        return turns.start(work);
    }

    @Override
    public String toString() {
        return activation.describe();
    }
}
