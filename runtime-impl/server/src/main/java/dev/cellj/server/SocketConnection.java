package dev.cellj.server;

import dev.cellj.spi.socket.Frame;
import dev.cellj.spi.socket.SocketEnd;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Carries a {@link SocketEnd} over an upgraded connection, whose thread does the reading. However the connection ends,
 * the end hears of it exactly once. Every wait for the peer ends at a deadline that cuts the wire.
 */
final class SocketConnection {
    private static final Frame.Close DROPPED = new Frame.Close(Frame.Close.DROPPED, "");
    private static final Frame.Close RESTARTING = new Frame.Close(Frame.Close.RESTARTING, "The server is stopping");

    private final Wire wire;
    private final SocketEnd end;
    private final Heartbeat heartbeat;
    private final FrameWriter writer;
    private final FrameReader reader;
    private volatile boolean stopping;

    /** Guarded by this. */
    private boolean reported;

    /** Connects the end, and throws as {@link SocketEnd#connect} does. Nothing is written before {@link #run}. */
    SocketConnection(Wire wire, SocketEnd end, Heartbeat heartbeat, Assembly assembly) {
        this.wire = wire;
        this.end = end;
        this.heartbeat = heartbeat;
        writer = new FrameWriter(wire, end, heartbeat);
        reader = new FrameReader(wire, heartbeat, assembly, writer::answerPing);
        end.connect(writer);
    }

    /** Returns once both sides have closed. The caller must {@link #drop} it afterwards, also if this throws. */
    void run() throws IOException {
        writer.start();
        try {
            Frame.Close close = reader.readUntilClose(end::receive);
            writer.closeAtOnce(close);
            writer.awaitClose();
            wire.cut();
            report(close, true, null);
        } catch (Violation violation) {
            writer.closeAtOnce(violation.close());
            report(violation.close(), false, violation);
            try {
                reader.skipUntilClose();
            } finally {
                writer.awaitClose();
            }
        }
    }

    /** Called often, by a thread that may not block. */
    void checkHeartbeat() {
        if (heartbeat.wantsPing()) {
            writer.wake();
        } else if (heartbeat.isUnanswered()) {
            wire.cut();
        }
    }

    /** Starts the closing handshake, because the server stops. */
    void beginStop() {
        stopping = true;
        writer.closeWhenDrained(RESTARTING);
    }

    /** Cuts the connection. When this returns, the end has been told that it is over. */
    void drop() {
        wire.cut();
        report(stopping ? RESTARTING : DROPPED, false, null);
    }

    private synchronized void report(Frame.Close close, boolean wasClean, @Nullable Throwable error) {
        if (!reported) {
            reported = true;
            end.ended(close.code(), close.reason(), wasClean, error);
        }
    }
}
