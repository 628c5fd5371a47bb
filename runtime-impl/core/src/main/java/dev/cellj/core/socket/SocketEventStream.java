package dev.cellj.core.socket;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.api.EventStream;
import dev.cellj.api.Headers;
import dev.cellj.api.Response;
import dev.cellj.api.ServerEvent;
import dev.cellj.core.body.Bodies;
import dev.cellj.core.turn.Threads;
import dev.cellj.core.turn.Turns;
import dev.cellj.spi.BulkInputStream;
import dev.cellj.spi.socket.Frame;
import dev.cellj.spi.socket.SocketEnd;
import dev.cellj.spi.time.Timekeeper;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** Server-sent events as a socket whose transport is a response body, so that they share its gate, queue and bounds. */
final class SocketEventStream implements EventStream {
    private static final Duration HEARTBEAT_PERIOD = Duration.ofSeconds(15);
    private static final Frame HEARTBEAT = new Frame.Text(":\n\n".getBytes(UTF_8));
    private static final Headers HEADERS =
            Headers.of("Content-Type", "text/event-stream", "Cache-Control", "no-store", "X-Accel-Buffering", "no");

    private final Socket socket;
    private final @Nullable Turns origin;
    private final Timekeeper time;

    SocketEventStream(Socket socket, @Nullable Turns origin, Timekeeper time) {
        this.socket = socket;
        this.origin = origin;
        this.time = time;
    }

    @Override
    public Response response() {
        socket.markReturned();
        return Response.of(200, HEADERS, Bodies.gated(new Reader(socket, time)));
    }

    @Override
    public boolean send(ServerEvent event) {
        return Sending.send(Sending.text(event.toString()), List.of(socket), origin) == 1;
    }

    @Override
    public boolean isOpen() {
        return socket.isOpen();
    }

    @Override
    public void close() {
        socket.handleFor(origin).close();
    }

    private static final class Reader extends BulkInputStream implements SocketEnd.Link {
        private final Socket socket;
        private final Timekeeper time;
        private final Semaphore wakes = new Semaphore(0);
        private ByteBuffer current = ByteBuffer.allocate(0);
        private boolean connected;
        private boolean complete;
        private volatile boolean broken;

        Reader(Socket socket, Timekeeper time) {
            this.socket = socket;
            this.time = time;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (length == 0) {
                return 0;
            }
            while (!current.hasRemaining() && !complete) {
                switch (next()) {
                    case Frame.Data event -> current = ByteBuffer.wrap(event.payload());
                    case Frame.Close close when close.code() == Frame.Close.NORMAL -> complete = true;
                    case Frame.Close _ -> abort();
                }
            }
            if (complete) {
                close();
                return -1;
            }
            int count = Math.min(length, current.remaining());
            current.get(into, offset, count);
            return count;
        }

        @Override
        public void wake() {
            wakes.release();
        }

        @Override
        public void abort() {
            broken = true;
            wakes.release();
            Threads.start(() -> socket.ended(Frame.Close.DROPPED, "", false, null));
        }

        @Override
        public void close() {
            abort();
        }

        private Frame next() throws IOException {
            if (!connected) {
                // Only now, so that a response that nobody reads expires as an unused upgrade does.
                try {
                    socket.connect(this);
                } catch (IllegalStateException e) {
                    throw new IOException("The event stream has expired.", e);
                }
                connected = true;
            }
            wakes.drainPermits();
            Frame frame = broken ? null : socket.poll();
            if (frame == null && !broken) {
                Timekeeper.Scheduled heartbeat = time.schedule(HEARTBEAT_PERIOD, wakes::release);
                try {
                    wakes.acquire();
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                    throw new InterruptedIOException("Interrupted while waiting for an event.");
                } finally {
                    heartbeat.cancel();
                }
                frame = socket.poll();
            }
            if (broken) {
                throw new IOException("The event stream broke off.");
            }
            return frame == null ? HEARTBEAT : frame;
        }
    }
}
