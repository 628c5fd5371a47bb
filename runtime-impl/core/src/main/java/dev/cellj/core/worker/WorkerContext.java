package dev.cellj.core.worker;

import dev.cellj.api.Body;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.TypeOf;
import dev.cellj.core.cell.BaseContext;
import dev.cellj.core.socket.Socket;
import dev.cellj.core.turn.Threads;
import dev.cellj.spi.BodySource;
import dev.cellj.spi.socket.Frame;
import dev.cellj.values.Parcel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The context of one call to a Worker. It counts what is still going on for that call (the handler, its streamed
 * response, its tasks, the sockets that it accepted), and closes its outbound sockets when nothing is.
 */
final class WorkerContext extends BaseContext implements AutoCloseable {
    private static final Set<Integer> BODILESS_STATUSES = Set.of(204, 205, 304);

    private final Deployment deployment;
    private final Invocations invocations;
    private final @Nullable Parcel props;

    // Guarded by this.
    private int uses = 1;

    /** Each with whether it was accepted. */
    private Map<Socket, Boolean> sockets = Map.of();

    WorkerContext(Fabric fabric, Deployment deployment, @Nullable Parcel props) {
        super(fabric.platform(), deployment, null);
        this.deployment = deployment;
        this.props = props;
        invocations = fabric.invocations();
    }

    /** The response, with its producer, if it has one, run as this Worker's code. It may stream for any time. */
    Response adopt(Request request, Response response) {
        BodySource source = response.body().take();
        if (!(source instanceof BodySource.Produced(Body.Producer producer))
                || request.method().equals("HEAD")
                || BODILESS_STATUSES.contains(response.status())) {
            return response.withBody(Body.from(source));
        }
        use();
        return response.withBody(Body.streaming(out -> {
            try (this) {
                Threads.withContext(deployment.classLoader(), () -> {
                    producer.writeTo(out);
                    return true;
                });
            }
        }));
    }

    @Override
    @SuppressWarnings("unchecked") // Read into T.
    public <T> Optional<T> props(TypeOf<T> type) {
        return Optional.ofNullable(props == null ? null : (T) props.open(type.type()));
    }

    /** Ends one use. */
    @Override
    public void close() {
        List<Socket> orphans;
        synchronized (this) {
            if (--uses > 0 || sockets.isEmpty()) {
                return;
            }
            orphans = List.copyOf(sockets.keySet());
        }
        orphans.forEach(socket -> socket.shut(Frame.Close.NORMAL, ""));
    }

    @Override
    protected <T extends @Nullable Object> CompletableFuture<T> start(Callable<T> work) {
        CompletableFuture<T> result = new CompletableFuture<>();
        use();
        try {
            invocations.start(deployment.classLoader(), work, result);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
        var _ = result.whenComplete((_, _) -> close());
        return result;
    }

    /** A Worker has no turns to keep its callbacks in order, so each ends before the socket is read again. */
    @Override
    protected void handle(Callable<?> callback, CompletableFuture<@Nullable Object> done) {
        invocations.start(deployment.classLoader(), callback::call, done);
        done.exceptionally(_ -> false).join();
    }

    @Override
    protected synchronized void keep(Socket socket, boolean accepted) {
        sockets = sockets.isEmpty() ? new HashMap<>() : sockets;
        sockets.put(socket, accepted);
        uses += accepted ? 1 : 0;
    }

    @Override
    protected void release(Socket socket) {
        boolean accepted;
        synchronized (this) {
            accepted = Boolean.TRUE.equals(sockets.remove(socket));
        }
        if (accepted) {
            close();
        }
    }

    @Override
    public String toString() {
        return deployment.toString();
    }

    private synchronized void use() {
        uses++;
    }
}
