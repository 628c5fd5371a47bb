package dev.cellj.outbound;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.outbound.Inflow.Ending;
import dev.cellj.spi.socket.Frame;
import dev.cellj.spi.socket.SocketEnd;
import dev.cellj.spi.time.Timekeeper;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;

/**
 * The sending half of an outbound socket, on one virtual thread that lives as long as the socket and tells the end
 * when it is over. Every wait for the peer ends at a deadline that cuts the connection.
 */
final class Outflow implements SocketEnd.Link {
    private static final Duration CLOSE_PATIENCE = Duration.ofSeconds(5);
    /** The most bytes or characters that are sent under one deadline. */
    private static final int STEP = 64 << 10;

    private final WebSocket socket;
    private final SocketEnd end;
    private final Pulse pulse;
    private final CompletableFuture<Ending> ending;
    private final Timekeeper time;
    private final Duration patience;
    private final Semaphore wakes = new Semaphore(0);
    private volatile boolean wantsPing;

    Outflow(WebSocket socket, SocketEnd end, Inflow inflow, Timekeeper time, Duration patience) {
        this.socket = socket;
        this.end = end;
        this.pulse = inflow.pulse();
        this.ending = inflow.ending();
        this.time = time;
        this.patience = patience;
    }

    /** The code to send for the given one, since the JDK's client refuses most of those below 3000. */
    static int sendable(int code) {
        return switch (code) {
            case 1000, 1001, 1011 -> code;
            case Frame.Close.RESTARTING -> 1001;
            default -> code >= 3000 ? code : 1008;
        };
    }

    /** Connects the end, and throws as {@link SocketEnd#connect} does. */
    void start() {
        try {
            end.connect(this);
        } catch (IllegalStateException e) {
            socket.abort();
            throw e;
        }
        var _ = ending.thenRun(this::wake);
        awaitSilence();
        socket.request(1);
        Internet.THREADS.execute(this::run);
    }

    @Override
    public void wake() {
        wakes.release();
    }

    @Override
    public void abort() {
        ending.complete(Ending.DROPPED);
        socket.abort();
    }

    private void run() {
        try {
            while (!ending.isDone()) {
                sendNext();
            }
        } finally {
            ending.complete(Ending.DROPPED);
            pulse.stop();
            time.schedule(CLOSE_PATIENCE, socket::abort); // A close frame may still be on its way out.
            Ending how = ending.join();
            end.ended(how.code(), how.reason(), how.wasClean(), how.error());
        }
    }

    private void sendNext() {
        if (wantsPing) {
            wantsPing = false;
            pulse.listen(this::awaitSilence, this::abort);
            await(socket.sendPing(ByteBuffer.allocate(0)));
        }
        switch (end.poll()) {
            case Frame.Text text -> sendText(new String(text.payload(), UTF_8));
            case Frame.Binary binary -> sendBinary(binary.payload());
            case Frame.Close close -> {
                Timekeeper.Scheduled deadline = time.schedule(CLOSE_PATIENCE, this::abort);
                var _ = socket.sendClose(sendable(close.code()), close.reason());
                ending.join();
                deadline.cancel();
            }
            case null -> {
                // A send that waited may have used up the wake for either.
                if (!wantsPing && !ending.isDone()) {
                    wakes.acquireUninterruptibly();
                    wakes.drainPermits();
                }
            }
        }
    }

    private void sendText(String text) {
        int from = 0;
        do {
            int to = Math.min(text.length(), from + STEP);
            if (to < text.length() && Character.isLowSurrogate(text.charAt(to))) {
                to--;
            }
            await(socket.sendText(text.substring(from, to), to == text.length()));
            from = to;
        } while (from < text.length() && !ending.isDone());
    }

    private void sendBinary(byte[] bytes) {
        int from = 0;
        do {
            int count = Math.min(STEP, bytes.length - from);
            await(socket.sendBinary(ByteBuffer.wrap(bytes, from, count), from + count == bytes.length));
            from += count;
        } while (from < bytes.length && !ending.isDone());
    }

    /** After a failed send the peer's close may yet be read, so the receiving half gets its time to say how it ended. */
    private void await(CompletableFuture<WebSocket> sending) {
        if (sending.isDone() && !sending.isCompletedExceptionally()) {
            return;
        }
        Timekeeper.Scheduled deadline = time.schedule(patience, this::abort);
        var _ = sending.thenRun(this::wake);
        while (!ending.isDone() && (!sending.isDone() || sending.isCompletedExceptionally())) {
            wakes.acquireUninterruptibly();
        }
        deadline.cancel();
    }

    private void awaitSilence() {
        pulse.listen(this::awaitSilence, () -> {
            wantsPing = true;
            wake();
        });
    }
}
