package dev.cellj.core.cell;

import dev.cellj.core.call.Call;
import dev.cellj.core.call.Destination;
import dev.cellj.core.identity.Identity;
import dev.cellj.core.socket.Recipient;
import dev.cellj.core.socket.Socket;
import dev.cellj.spi.CellKey;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One cell as a stub or a hibernating socket knows it, whether or not it is in memory. */
public record CellAddress(CellDirectory directory, CellKind kind, Identity id, CellKey key)
        implements Destination, Recipient {
    public CellAddress(CellDirectory directory, CellKind kind, Identity id) {
        this(directory, kind, id, kind.ids().keyOf(id));
    }

    @Override
    public void deliver(Call call, int callDepth, CompletableFuture<@Nullable Object> reply) {
        directory.routes().call(this, call, callDepth, reply);
    }

    @Override
    public void deliver(Socket socket, Callback callback, CompletableFuture<@Nullable Object> done) {
        directory.submitAftermath(this, instance -> instance.hear(socket, callback), done);
    }

    @Override
    public void disconnected(Socket socket) {
        directory.rooms().tidy(key);
    }

    @Override
    public String toString() {
        return id.describe(Identity.classOf(key));
    }
}
