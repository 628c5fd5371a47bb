package dev.cellj.core.socket;

import static java.lang.System.Logger.Level.WARNING;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.WebSocket;
import dev.cellj.core.limit.Limits;
import dev.cellj.core.turn.Family;
import dev.cellj.core.turn.Threads;
import dev.cellj.core.turn.Turns;
import dev.cellj.core.turn.Waits;
import dev.cellj.spi.socket.Frame;
import dev.cellj.spi.socket.SocketEnd;
import dev.cellj.spi.time.Timekeeper;
import dev.cellj.values.Values;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * One WebSocket, between its transport and its {@link Recipient}. It belongs to no instance of a cell, so it can
 * outlive them; each instance sees it through a handle of its own.
 *
 * <p>However it ends, its close handler is delivered once. A cell that is too busy for a message slows the socket's
 * reader rather than losing the message.
 */
public final class Socket implements SocketEnd {
    private static final System.Logger LOG = System.getLogger(Socket.class.getName());

    private static final Duration BUSY_PAUSE = Duration.ofMillis(50);
    private static final int BUSY_DOUBLINGS = 5;
    private static final int CLOSE_TRIES = 3;
    private static final int UNHANDLED_MESSAGES = 64;
    private static final int UNHANDLED_BYTES = 1 << 20;

    private final Recipient recipient;
    private final Timekeeper time;
    private final Values values;
    private final Outbox outbox;
    private final AtomicBoolean over = new AtomicBoolean();

    /** Touched only by the transport's reader. */
    private final Queue<Unhandled> unhandled = new ArrayDeque<>(1);

    private long unhandledBytes;

    private volatile Timekeeper.@Nullable Scheduled connectDeadline;
    private volatile @Nullable SocketHandle handle;
    private volatile @Nullable CellJException overflow;
    private volatile boolean closing;
    private volatile boolean refusesSends;
    private volatile boolean muted;
    private volatile boolean returned;
    private volatile byte @Nullable [] attachment;

    Socket(Recipient recipient, Timekeeper time, Values values, SendBudget budget) {
        this.recipient = recipient;
        this.time = time;
        this.values = values;
        outbox = new Outbox(budget);
    }

    /** The socket as the given instance sees it; with null, as a Worker does. */
    public WebSocket handleFor(@Nullable Turns instance) {
        SocketHandle known = handle;
        if (known == null || known.origin() != instance) {
            known = new SocketHandle(this, instance, values);
            handle = known;
        }
        return known;
    }

    /** Closes for a reason of the runtime's, which waits for no proof. What the gate still holds is not sent. */
    public void shut(int code, String reason) {
        closing = true;
        outbox.add(new Frame.Close(code, reason));
    }

    /** Fails the upgrade as soon as the event that accepted it, and its tasks, have ended without answering with it. */
    public void abandonUnlessReturnedBy(Family family) {
        family.own(new Family.Possession() {
            @Override
            public boolean isOpen() {
                return !returned && !closing;
            }

            @Override
            public void close() {
                if (!returned) {
                    abandon();
                }
            }
        });
    }

    void markReturned() {
        returned = true;
    }

    /** Gives up on an upgrade that will not reach a client. */
    void abandon() {
        if (!outbox.isConnected()) {
            cut();
        }
    }

    @Override
    public void connect(Link link) {
        if (!outbox.connect(link)) {
            throw new IllegalStateException("This socket has been used for an upgrade already, or has expired.");
        }
        cancelConnectDeadline();
    }

    @Override
    public @Nullable Frame poll() {
        return outbox.poll();
    }

    @Override
    public void receive(Frame.Data message) {
        if (closing) {
            return;
        }
        Frame.Text answer = message instanceof Frame.Text text ? recipient.autoResponse(this, text) : null;
        if (answer != null) {
            if (reserve(answer)) {
                outbox.add(answer);
            }
            return;
        }
        awaitRoom();
        CompletableFuture<@Nullable Object> done = deliver(
                        (listener, socket) -> {
                            if (message instanceof Frame.Text) {
                                listener.webSocketMessage(socket, new String(message.payload(), UTF_8));
                            } else {
                                listener.webSocketMessage(socket, message.payload());
                            }
                        },
                        /* isClose= */ false)
                .exceptionally(this::fail);
        unhandled.add(new Unhandled(done, message.payload().length));
        unhandledBytes += message.payload().length;
    }

    @Override
    public void ended(int code, String reason, boolean wasClean, @Nullable Throwable error) {
        if (over.getAndSet(true)) {
            return;
        }
        closing = true;
        cancelConnectDeadline();
        outbox.discard();
        recipient.disconnected(this);
        Throwable cause = error != null ? error : overflow;
        deliverClose(CLOSE_TRIES, (listener, socket) -> {
            refusesSends = true;
            try {
                if (cause != null) {
                    listener.webSocketError(socket, cause);
                }
            } finally {
                listener.webSocketClose(socket, code, reason, wasClean);
            }
        });
    }

    void expectConnection() {
        connectDeadline = time.schedule(Limits.CONNECT_PATIENCE, this::abandon);
    }

    /** Delivers no further event, not even the close. */
    void mute() {
        muted = true;
    }

    /** Lets go of an instance that has ended, so that a hibernating socket does not keep it in memory. */
    void forgetHandle() {
        handle = null;
    }

    /** Counts a message that is about to be sent; false if the socket is closing, or is now cut for being full. */
    boolean reserve(Frame.Data message) {
        if (closing) {
            return false;
        }
        if (outbox.reserve(message)) {
            return true;
        }
        overflow = new CellJException(
                ErrorCode.LIMIT_EXCEEDED,
                "The peer fell " + outbox.payloadBytes()
                        + " bytes behind, and was cut off (CELLJ_MAX_SOCKET_QUEUE_BYTES).");
        cut();
        return false;
    }

    /** Marks the socket as closed from this side; false if it was closing already. */
    boolean beginClose() {
        boolean first = !closing;
        closing = true;
        refusesSends = true;
        return first;
    }

    Outbox outbox() {
        return outbox;
    }

    boolean isOpen() {
        return !closing;
    }

    boolean refusesSends() {
        return refusesSends;
    }

    byte @Nullable [] attachment() {
        return attachment;
    }

    void attach(byte[] encoded) {
        attachment = encoded;
    }

    Recipient recipient() {
        return recipient;
    }

    private void cut() {
        closing = true;
        Link link = outbox.discard();
        if (link != null) {
            link.abort();
        } else {
            Threads.start(() -> ended(Frame.Close.DROPPED, "", false, null));
        }
    }

    private void cancelConnectDeadline() {
        Timekeeper.Scheduled deadline = connectDeadline;
        if (deadline != null) {
            connectDeadline = null;
            deadline.cancel();
        }
    }

    private void awaitRoom() {
        for (Unhandled oldest = unhandled.peek(); oldest != null; oldest = unhandled.peek()) {
            if (!oldest.done().isDone() && unhandled.size() < UNHANDLED_MESSAGES && unhandledBytes < UNHANDLED_BYTES) {
                return;
            }
            oldest.done().join();
            unhandledBytes -= unhandled.remove().bytes();
        }
    }

    /** A close that was still queued when its cell reset goes to the next instance. */
    private void deliverClose(int tries, Recipient.Callback callback) {
        var _ = deliver(callback, /* isClose= */ true).whenComplete((_, failure) -> {
            if (tries > 1
                    && failure instanceof CellJException coded
                    && coded.code().isRetrySafe()) {
                Threads.start(() -> deliverClose(tries - 1, callback));
                return;
            }
            if (failure != null) {
                fail(failure);
            }
            recipient.finished(this);
        });
    }

    /** One at a time, so that no message follows the close. */
    private synchronized CompletableFuture<@Nullable Object> deliver(Recipient.Callback callback, boolean isClose) {
        CompletableFuture<@Nullable Object> done = new CompletableFuture<>();
        for (int refusals = 0; !muted && (isClose || !over.get()); refusals++) {
            try {
                recipient.deliver(this, callback, done);
                return done;
            } catch (CellJException e) {
                if (e.code() != ErrorCode.OVERLOADED) {
                    return CompletableFuture.failedFuture(e);
                }
                Waits.sleep(time, BUSY_PAUSE.multipliedBy(1L << Math.min(refusals, BUSY_DOUBLINGS)));
            }
        }
        return CompletableFuture.completedFuture(false);
    }

    private Object fail(Throwable cause) {
        // A reset has logged its cause once, for all of the cell's sockets.
        if (!(cause instanceof CellJException coded
                && (coded.code() == ErrorCode.CELL_RESET || coded.code() == ErrorCode.UNAVAILABLE))) {
            LOG.log(WARNING, "A socket handler of " + recipient + " failed", cause);
        }
        // The reason is fixed, because the cause may be confidential.
        shut(Frame.Close.INTERNAL_ERROR, "Internal error");
        return false;
    }

    private record Unhandled(CompletableFuture<?> done, int bytes) {}
}
