package dev.cellj.core.socket;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.TypeOf;
import dev.cellj.api.WebSocket;
import dev.cellj.core.turn.Output;
import dev.cellj.core.turn.Turns;
import dev.cellj.core.turn.Waits;
import dev.cellj.spi.Utf8;
import dev.cellj.spi.socket.Frame;
import dev.cellj.spi.socket.SocketEnd;
import dev.cellj.values.Values;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A socket in the hands of one instance of a cell, with which it dies, or of a Worker. */
record SocketHandle(Socket socket, @Nullable Turns origin, Values values) implements WebSocket, SocketEnd.Source {
    private static final int ATTACHMENT_LIMIT_BYTES = 16_384;
    private static final int REASON_LIMIT_BYTES = 123;
    private static final Set<Integer> RESERVED_CODES = Set.of(1004, 1005, 1006, 1015);

    @Override
    public void send(String message) {
        send(Sending.text(message));
    }

    @Override
    public void send(byte[] message) {
        send(Sending.binary(message));
    }

    @Override
    public void close(int code, String reason) {
        if (code < 1000 || code > 4999 || RESERVED_CODES.contains(code)) {
            throw new IllegalArgumentException(
                    "A close code is from 1000 to 4999, and not 1004, 1005, 1006 or 1015. This is " + code + ".");
        }
        Utf8.check(reason, "close reason", REASON_LIMIT_BYTES);
        Waits.checkMayEmit(origin, "Closing a socket");
        if (socket.beginClose()) {
            Waits.emit(new Closing(socket, new Frame.Close(code, reason)));
        }
    }

    @Override
    public boolean isOpen() {
        return socket.isOpen();
    }

    @Override
    public long bufferedBytes() {
        return socket.outbox().payloadBytes();
    }

    @Override
    public void serializeAttachment(@Nullable Object value) {
        byte[] encoded = values.encode(value);
        if (encoded.length > ATTACHMENT_LIMIT_BYTES) {
            throw new CellJException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The attachment takes %d bytes, over the limit of %d. Keep it in storage, and attach its key."
                            .formatted(encoded.length, ATTACHMENT_LIMIT_BYTES));
        }
        if (origin != null) {
            origin.checkAlive();
        }
        socket.attach(encoded);
    }

    @Override
    @SuppressWarnings("unchecked") // Read into T.
    public <T> Optional<T> deserializeAttachment(TypeOf<T> type) {
        byte[] encoded = socket.attachment();
        return Optional.ofNullable(encoded == null ? null : (T) values.decode(encoded, type.type()));
    }

    @Override
    public SocketEnd end() {
        return socket;
    }

    @Override
    public String toString() {
        return "WebSocket of " + socket.recipient();
    }

    private void send(Frame.Data message) {
        if (socket.refusesSends()) {
            throw new IllegalStateException("This socket is closed.");
        }
        Sending.send(message, List.of(socket), origin);
    }

    private record Closing(Socket socket, Frame.Close frame) implements Output {
        @Override
        public void release() {
            socket.outbox().add(frame);
        }

        @Override
        public void drop(CellJException reason) {
            socket.shut(Frame.Close.INTERNAL_ERROR, "Internal error");
        }
    }
}
