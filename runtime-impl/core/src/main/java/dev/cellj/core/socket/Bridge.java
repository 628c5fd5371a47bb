package dev.cellj.core.socket;

import dev.cellj.core.turn.Threads;
import dev.cellj.spi.socket.Frame;
import dev.cellj.spi.socket.SocketEnd;

/** One direction of a WebSocket whose two ends are both on this node. */
public record Bridge(SocketEnd from, SocketEnd to) implements SocketEnd.Link {
    public static void join(SocketEnd accepted, SocketEnd outbound) {
        Bridge down = new Bridge(accepted, outbound);
        Bridge up = new Bridge(outbound, accepted);
        accepted.connect(down);
        outbound.connect(up);
        down.wake();
        up.wake();
    }

    @Override
    public void wake() {
        Threads.start(this::carry);
    }

    @Override
    public void abort() {
        Threads.start(() -> end(Frame.Close.DROPPED, "", false));
    }

    private void carry() {
        for (Frame frame = from.poll(); frame != null; frame = from.poll()) {
            switch (frame) {
                case Frame.Text text -> to.receive(text);
                // The receiver may change its array, and a broadcast shares one.
                case Frame.Binary binary ->
                    to.receive(new Frame.Binary(binary.payload().clone()));
                case Frame.Close close -> end(close.code(), close.reason(), true);
            }
        }
    }

    private void end(int code, String reason, boolean clean) {
        to.ended(code, reason, clean, null);
        from.ended(code, reason, clean, null);
    }
}
