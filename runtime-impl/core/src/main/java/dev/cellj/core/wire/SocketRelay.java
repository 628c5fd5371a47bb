package dev.cellj.core.wire;

import dev.cellj.core.turn.Threads;
import dev.cellj.spi.peer.Exchange;
import dev.cellj.spi.socket.Frame;
import dev.cellj.spi.socket.SocketEnd;
import java.io.IOException;

/** Carries a socket of this node to the {@link FarSocket} on the node that has its client. */
record SocketRelay(SocketEnd socket, Exchange exchange) implements SocketEnd.Link {
    void start() {
        wake();
        Threads.start(this::listen);
    }

    @Override
    public void wake() {
        Threads.start(() -> {
            for (Frame frame = socket.poll(); frame != null; frame = socket.poll()) {
                Messages.offer(exchange, Messages.of(frame));
            }
        });
    }

    @Override
    public void abort() {
        exchange.close();
    }

    private void listen() {
        try (exchange) {
            Incoming message = new Incoming(exchange.receive());
            while (message.tag() != Tag.DISCONNECTED) {
                socket.receive(Messages.dataOf(message));
                message = new Incoming(exchange.receive());
            }
            socket.ended(
                    message.integer(), message.text(), message.flag(), message.flag() ? Failures.read(message) : null);
        } catch (IOException lost) {
            socket.ended(Frame.Close.DROPPED, "", false, null);
        } catch (RuntimeException e) {
            socket.ended(Frame.Close.DROPPED, "", false, e);
        }
    }
}
