package dev.cellj.core.worker;

import dev.cellj.core.call.Call;
import dev.cellj.core.call.Destination;
import dev.cellj.values.Parcel;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** An entrypoint of whichever version of a Worker is serving when a call is made. Null names its main class. */
record ServiceAddress(
        Fabric fabric, String worker, @Nullable String entrypoint, Parcel props) implements Destination {
    @Override
    public void deliver(Call call, int callDepth, CompletableFuture<@Nullable Object> reply) {
        fabric.deployments().serve(worker, entrypoint, props, call, callDepth, reply);
    }

    @Override
    public String toString() {
        return "Service '" + worker + "'" + (entrypoint == null ? "" : " " + entrypoint);
    }
}
