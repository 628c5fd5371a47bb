package dev.cellj.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.spi.socket.Frame;
import dev.cellj.spi.socket.SocketEnd;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Writes all of one socket's frames. At most one thread writes, and it exists only while there is something to send.
 * Nothing follows the close, and a write that fails cuts the connection. Any thread may ask for a write.
 */
final class FrameWriter implements SocketEnd.Link {
    private static final ThreadFactory THREADS = Thread.ofVirtual()
            .name("cellj-socket-writer")
            .inheritInheritableThreadLocals(false)
            .factory();
    /** Past it the oldest is dropped, as RFC 6455 allows. */
    private static final int PONG_QUEUE_LIMIT = 16;

    private final Wire wire;
    private final SocketEnd end;
    private final Heartbeat heartbeat;
    /** Above zero while no thread may start: before {@link #start}, while one runs, and after the last write. */
    private final AtomicInteger wakes = new AtomicInteger(1);

    private final CompletableFuture<Boolean> finished = new CompletableFuture<>();
    /** Guarded by this. */
    private final Queue<byte[]> pongs = new ArrayDeque<>(0);

    private volatile Frame.@Nullable Close closeAtOnce;
    private volatile Frame.@Nullable Close closeWhenDrained;

    FrameWriter(Wire wire, SocketEnd end, Heartbeat heartbeat) {
        this.wire = wire;
        this.end = end;
        this.heartbeat = heartbeat;
    }

    /** The handshake is over. */
    void start() {
        THREADS.newThread(this::run).start();
    }

    @Override
    public void wake() {
        if (wakes.getAndIncrement() == 0) {
            start();
        }
    }

    @Override
    public void abort() {
        wire.cut();
    }

    void answerPing(byte[] payload) {
        synchronized (this) {
            if (pongs.size() == PONG_QUEUE_LIMIT) {
                pongs.remove();
            }
            pongs.add(payload);
        }
        wake();
    }

    /** Closes ahead of the messages that are queued. */
    void closeAtOnce(Frame.Close close) {
        closeAtOnce = close;
        wire.beginClosing();
        wake();
    }

    /** Closes behind the messages that are queued. */
    void closeWhenDrained(Frame.Close close) {
        closeWhenDrained = close;
        wire.beginClosing();
        wake();
    }

    /** Waits until the close has been written or has failed, which the wire's deadlines bound. */
    void awaitClose() {
        finished.join();
    }

    private void run() {
        FrameBatch batch = new FrameBatch(wire);
        try {
            for (int seen = wakes.get(); drain(batch); ) {
                seen = wakes.addAndGet(-seen);
                if (seen == 0) {
                    return;
                }
            }
            finished.complete(true);
        } catch (IOException _) {
            fail();
        } catch (Throwable e) {
            fail();
            throw e;
        }
    }

    /** Writes all that there is; false if that ended with the close. */
    private boolean drain(FrameBatch batch) throws IOException {
        while (true) {
            for (byte[] pong = nextPong(); pong != null; pong = nextPong()) {
                batch.add(Opcode.PONG, pong);
            }
            if (heartbeat.takePing()) {
                batch.add(Opcode.PING, new byte[0]);
            }
            switch (nextFrame()) {
                case Frame.Text text -> batch.add(Opcode.TEXT, text.payload());
                case Frame.Binary binary -> batch.add(Opcode.BINARY, binary.payload());
                case Frame.Close close -> {
                    wire.beginClosing();
                    batch.add(Opcode.CLOSE, encode(close));
                    batch.flush();
                    return false;
                }
                case null -> {
                    batch.flush();
                    return true;
                }
            }
        }
    }

    private synchronized byte @Nullable [] nextPong() {
        return pongs.poll();
    }

    private @Nullable Frame nextFrame() {
        if (closeAtOnce != null) {
            return closeAtOnce;
        }
        Frame.Close last = closeWhenDrained; // Read first, so that all that was queued before it is polled.
        Frame frame = end.poll();
        return frame != null ? frame : last;
    }

    private void fail() {
        wire.cut();
        finished.complete(false);
    }

    private static byte[] encode(Frame.Close close) {
        if (close.code() == FrameReader.NO_CODE) {
            return new byte[0];
        }
        byte[] reason = close.reason().getBytes(UTF_8);
        return ByteBuffer.allocate(2 + reason.length)
                .putChar((char) close.code())
                .put(reason)
                .array();
    }
}
