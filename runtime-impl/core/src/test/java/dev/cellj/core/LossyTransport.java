package dev.cellj.core;

import dev.cellj.spi.peer.Exchange;
import dev.cellj.spi.peer.Peer;
import dev.cellj.spi.peer.Transport;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;

/** A transport that loses the openings that a test picks, and reports each loss when the test says. */
final class LossyTransport implements Transport {
    private final Transport real;
    private final Queue<CompletableFuture<byte[]>> losses = new ConcurrentLinkedQueue<>();

    LossyTransport(Transport real) {
        this.real = real;
    }

    /** The answer to the next opening that is not lost already, for the test to fail. */
    CompletableFuture<byte[]> loseNextOpening() {
        CompletableFuture<byte[]> answer = new CompletableFuture<>();
        losses.add(answer);
        return answer;
    }

    @Override
    public Exchange open(Peer peer, String service, byte[] opening) {
        CompletableFuture<byte[]> answer = losses.poll();
        return answer == null ? real.open(peer, service, opening) : new Lost(answer);
    }

    @Override
    public Peer listen(String name) {
        return real.listen(name);
    }

    @Override
    public void serve(String service, Service handler) {
        real.serve(service, handler);
    }

    @Override
    public void disconnect(Peer peer) {
        real.disconnect(peer);
    }

    @Override
    public void close() {
        real.close();
    }

    private record Lost(CompletableFuture<byte[]> next) implements Exchange {
        @Override
        public void send(byte[] message) {}

        @Override
        public void close() {}
    }
}
