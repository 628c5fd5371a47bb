package dev.cellj.core.wire;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.TypeOf;
import dev.cellj.api.WebSocket;
import dev.cellj.core.limit.Limits;
import dev.cellj.core.socket.Sockets;
import dev.cellj.spi.peer.Exchange;
import dev.cellj.spi.socket.Frame;
import dev.cellj.spi.socket.SocketEnd;
import dev.cellj.spi.time.Timekeeper;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * A socket that a cell on another node has accepted. It has no queue or thread: its transport polls the exchange, so a
 * slow client fills the cell's own send queue. If the exchange breaks, the client gets a close of 1012.
 */
public final class FarSocket implements WebSocket, SocketEnd, SocketEnd.Source {
    private static final Frame OWNER_LOST = new Frame.Close(Frame.Close.RESTARTING, Sockets.MOVING);

    private final Exchange exchange;
    private final AtomicBoolean claimed = new AtomicBoolean();
    private final Object sending = new Object();
    private volatile @Nullable Link link;
    private volatile boolean closing;

    /** Guarded by this. */
    private @Nullable CompletableFuture<byte[]> awaited;

    FarSocket(Exchange exchange) {
        this.exchange = exchange;
    }

    /** Ends the socket unless its response reaches a client in good time. */
    public void expectConnection(Timekeeper time) {
        time.schedule(Limits.CONNECT_PATIENCE, () -> {
            if (!claimed.getAndSet(true)) {
                exchange.close();
            }
        });
    }

    @Override
    public SocketEnd end() {
        return this;
    }

    @Override
    public void connect(Link given) {
        if (claimed.getAndSet(true)) {
            throw new IllegalStateException("This socket has been used for an upgrade already, or has expired.");
        }
        link = given;
    }

    @Override
    public synchronized @Nullable Frame poll() {
        Link transport = link;
        if (closing || transport == null) {
            return null;
        }
        CompletableFuture<byte[]> next = awaited;
        if (next == null) {
            next = exchange.next();
            if (!next.isDone()) {
                awaited = next;
                var _ = next.whenComplete((_, _) -> transport.wake());
                return null;
            }
        }
        if (!next.isDone()) {
            return null;
        }
        awaited = null;
        Frame frame = next.isCompletedExceptionally() ? OWNER_LOST : frameOf(new Incoming(next.resultNow()));
        if (frame instanceof Frame.Close) {
            closing = true;
        }
        return frame;
    }

    @Override
    public void receive(Frame.Data message) {
        synchronized (sending) {
            Messages.offer(exchange, Messages.of(message));
        }
    }

    @Override
    public void ended(int code, String reason, boolean wasClean, @Nullable Throwable error) {
        closing = true;
        Outgoing last = new Outgoing(Tag.DISCONNECTED)
                .integer(code)
                .text(reason)
                .flag(wasClean)
                .flag(error != null);
        synchronized (sending) {
            Messages.offer(exchange, (error == null ? last : Failures.write(last, error)).toBytes());
            exchange.close();
        }
    }

    @Override
    public boolean isOpen() {
        return !closing;
    }

    @Override
    public long bufferedBytes() {
        throw notOurs();
    }

    @Override
    public void send(String message) {
        throw notOurs();
    }

    @Override
    public void send(byte[] message) {
        throw notOurs();
    }

    @Override
    public void close(int code, String reason) {
        throw notOurs();
    }

    @Override
    public void serializeAttachment(@Nullable Object value) {
        throw notOurs();
    }

    @Override
    public <T> Optional<T> deserializeAttachment(TypeOf<T> type) {
        throw notOurs();
    }

    private static Frame frameOf(Incoming message) {
        return message.tag() == Tag.CLOSE
                ? new Frame.Close(message.integer(), message.text())
                : Messages.dataOf(message);
    }

    private static CellJException notOurs() {
        return new CellJException(
                ErrorCode.OFF_TURN, "Only the cell that accepted this socket can use it. Pass its response on.");
    }
}
