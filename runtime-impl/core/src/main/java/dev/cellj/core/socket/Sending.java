package dev.cellj.core.socket;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.core.turn.Output;
import dev.cellj.core.turn.Turns;
import dev.cellj.core.turn.Waits;
import dev.cellj.spi.socket.Frame;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One message on its way through the output gate, to any number of sockets. */
record Sending(Frame.Data message, List<Socket> sockets) implements Output {
    static Frame.Text text(String message) {
        return new Frame.Text(checked(message.getBytes(UTF_8)));
    }

    static Frame.Binary binary(byte[] message) {
        return new Frame.Binary(checked(message).clone());
    }

    /** Sends to those of the sockets that are open and have room, and says to how many. */
    static int send(Frame.Data message, Collection<Socket> sockets, @Nullable Turns origin) {
        Waits.checkMayEmit(origin, "Sending on a socket");
        List<Socket> reserved = new ArrayList<>(sockets.size());
        for (Socket socket : sockets) {
            if (socket.reserve(message)) {
                reserved.add(socket);
            }
        }
        Waits.emit(new Sending(message, reserved));
        return reserved.size();
    }

    @Override
    public void release() {
        sockets.forEach(socket -> socket.outbox().add(message));
    }

    @Override
    public void drop(CellJException reason) {
        sockets.forEach(socket -> socket.outbox().unreserve(message));
    }

    private static byte[] checked(byte[] payload) {
        if (payload.length > Frame.MESSAGE_LIMIT_BYTES) {
            throw new CellJException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The message has %d bytes, over the limit of %d."
                            .formatted(payload.length, Frame.MESSAGE_LIMIT_BYTES));
        }
        return payload;
    }
}
