package dev.cellj.outbound;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.spi.socket.Frame;
import dev.cellj.spi.socket.SocketEnd;
import dev.cellj.spi.time.Timekeeper;
import java.io.ByteArrayOutputStream;
import java.net.ProtocolException;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The receiving half of an outbound socket. The JDK calls it one event at a time, on threads that must not wait, so the
 * end gets each message on another thread. Nothing more is read until it has taken the message.
 */
final class Inflow implements WebSocket.Listener {
    private final SocketEnd end;
    private final Pulse pulse;
    private final CompletableFuture<Ending> ending = new CompletableFuture<>();
    private ByteArrayOutputStream message = new ByteArrayOutputStream();
    private volatile boolean delivering;

    Inflow(SocketEnd end, Timekeeper time, Duration heartbeat) {
        this.end = end;
        pulse = new Pulse(time, heartbeat, () -> !delivering);
    }

    Pulse pulse() {
        return pulse;
    }

    /** Whoever completes it first says how the socket ended. */
    CompletableFuture<Ending> ending() {
        return ending;
    }

    @Override
    public void onOpen(WebSocket socket) {
        // Reading starts once the end is connected.
    }

    @Override
    public @Nullable CompletionStage<?> onText(WebSocket socket, CharSequence part, boolean last) {
        return take(socket, part.toString().getBytes(UTF_8), last, Frame.Text::new);
    }

    @Override
    public @Nullable CompletionStage<?> onBinary(WebSocket socket, ByteBuffer part, boolean last) {
        byte[] bytes = new byte[part.remaining()];
        part.get(bytes);
        return take(socket, bytes, last, Frame.Binary::new);
    }

    @Override
    public @Nullable CompletionStage<?> onPing(WebSocket socket, ByteBuffer payload) {
        return readOn(socket); // The JDK answers it.
    }

    @Override
    public @Nullable CompletionStage<?> onPong(WebSocket socket, ByteBuffer payload) {
        return readOn(socket);
    }

    @Override
    public @Nullable CompletionStage<?> onClose(WebSocket socket, int code, String reason) {
        ending.complete(new Ending(code, reason, code != Frame.Close.DROPPED, null));
        return null; // The JDK answers it.
    }

    @Override
    public void onError(WebSocket socket, Throwable error) {
        ending.complete(
                error instanceof ProtocolException
                        ? new Ending(isBadText(error) ? 1007 : 1002, "", false, error)
                        : Ending.DROPPED);
    }

    private @Nullable CompletionStage<?> take(
            WebSocket socket, byte[] part, boolean last, Function<byte[], Frame.Data> kind) {
        if (part.length > Frame.MESSAGE_LIMIT_BYTES - message.size()) {
            refuseAsTooLarge(socket);
        }
        if (ending.isDone()) {
            return readOn(socket);
        }
        message.writeBytes(part);
        if (!last) {
            return readOn(socket);
        }
        Frame.Data whole = kind.apply(message.toByteArray());
        message = new ByteArrayOutputStream();
        delivering = true;
        Internet.THREADS.execute(() -> {
            end.receive(whole);
            pulse.hear();
            delivering = false;
            socket.request(1);
        });
        return null;
    }

    private void refuseAsTooLarge(WebSocket socket) {
        String reason = "A message may have " + Frame.MESSAGE_LIMIT_BYTES + " bytes at most.";
        message = new ByteArrayOutputStream();
        var _ = socket.sendClose(Outflow.sendable(1009), reason);
        ending.complete(new Ending(1009, reason, false, new CellJException(ErrorCode.LIMIT_EXCEEDED, reason)));
    }

    private @Nullable CompletionStage<?> readOn(WebSocket socket) {
        pulse.hear();
        socket.request(1);
        return null;
    }

    private static boolean isBadText(@Nullable Throwable error) {
        return error != null && (error instanceof CharacterCodingException || isBadText(error.getCause()));
    }

    /** The arguments of {@link SocketEnd#ended}. */
    record Ending(
            int code,
            String reason,
            boolean wasClean,
            @Nullable Throwable error) {
        static final Ending DROPPED = new Ending(Frame.Close.DROPPED, "", false, null);
    }
}
