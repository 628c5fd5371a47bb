package dev.cellj.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.api.Response;
import dev.cellj.spi.socket.Frame;
import dev.cellj.spi.socket.SocketEnd;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;

/** A client at the far end of a socket, which reads only when a test says so. */
final class Peer implements SocketEnd.Link {
    final SocketEnd end;
    final CompletableFuture<Boolean> aborted = new CompletableFuture<>();
    private final Semaphore wakes = new Semaphore(0);

    Peer(Response upgrade) {
        this(((SocketEnd.Source) upgrade.webSocket().orElseThrow()).end());
    }

    Peer(SocketEnd end) {
        this.end = end;
        end.connect(this);
    }

    void say(String text) {
        end.receive(new Frame.Text(text.getBytes(UTF_8)));
    }

    /** Waits for the next frame, and gives it as text; a close as "close" and its code. */
    String hear() {
        Frame frame = end.poll();
        while (frame == null) {
            wakes.acquireUninterruptibly();
            frame = end.poll();
        }
        return switch (frame) {
            case Frame.Data message -> new String(message.payload(), UTF_8);
            case Frame.Close close -> "close " + close.code() + " " + close.reason();
        };
    }

    @Override
    public void wake() {
        wakes.release();
    }

    @Override
    public void abort() {
        aborted.complete(true);
        Thread.startVirtualThread(() -> end.ended(1006, "", false, null));
    }
}
