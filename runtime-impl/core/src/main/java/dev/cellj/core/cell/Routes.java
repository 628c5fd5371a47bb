package dev.cellj.core.cell;

import dev.cellj.core.call.Call;
import dev.cellj.spi.CellKey;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Takes what is asked of a cell to the node that owns it, in order. No method blocks, and each may throw a refusal. */
public interface Routes {
    /** See {@link dev.cellj.core.call.Destination#deliver}. */
    void call(CellAddress cell, Call call, int callDepth, CompletableFuture<@Nullable Object> reply);

    /** See {@link dev.cellj.core.alarm.WakeSchedule.Waker#wake}. */
    void look(CellKey cell, Runnable started, CompletableFuture<@Nullable Object> done);

    /** Erases the cell. Calls that come later wait, and then find it new. */
    void erase(CellKey cell, CompletableFuture<@Nullable Object> done);
}
