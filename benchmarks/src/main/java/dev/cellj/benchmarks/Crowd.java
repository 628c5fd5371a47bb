package dev.cellj.benchmarks;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/**
 * WebSockets to some cells, all driven by the calling thread. The first socket of each cell sends, and a message is in
 * flight until every socket of that cell has received it. After a failure, only closing is of use.
 */
final class Crowd implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final int POLL_MILLIS = 100;

    private final Selector selector = Selector.open();
    private final URI server;
    private final int window;
    private final List<Audience> audiences = new ArrayList<>();
    private LongStream.Builder latencies = LongStream.builder();
    private long sendUntilNanos;
    private long delivered;
    private int inFlight;

    /**
     * @param paths one for each cell
     * @param window how many messages each cell has in flight
     */
    Crowd(URI server, List<String> paths, int window) throws IOException {
        this.server = server;
        this.window = window;
        paths.forEach(path -> audiences.add(new Audience(audiences.size(), path)));
    }

    /** Connects sockets until each cell has that many. Comes before any exchange. */
    void growTo(int socketsPerCell) throws IOException {
        for (Audience audience : audiences) {
            while (audience.peers.size() < socketsPerCell) {
                audience.connect();
            }
            selector.selectNow(Crowd::receive);
        }
    }

    /** Keeps each window full for that long, and then waits for every message that is still due. */
    Result exchange(Duration length) throws IOException {
        latencies = LongStream.builder();
        delivered = 0;
        long start = System.nanoTime();
        sendUntilNanos = start + length.toNanos();
        for (int n = 0; n < window; n++) {
            audiences.forEach(Audience::send);
        }
        while (inFlight > 0) {
            selector.select(Crowd::receive, POLL_MILLIS);
            if (System.nanoTime() - sendUntilNanos > PATIENCE.toNanos()) {
                throw new IOException(inFlight + " messages never reached all their sockets.");
            }
        }
        return new Result(delivered * 1e9 / (System.nanoTime() - start), Latencies.ofNanos(latencies.build()));
    }

    /** Does nothing for that long but answer pings. */
    void idle(Duration length) throws IOException {
        long start = System.nanoTime();
        while (System.nanoTime() - start < length.toNanos()) {
            selector.select(Crowd::receive, POLL_MILLIS);
        }
    }

    @Override
    public void close() throws IOException {
        try (selector) {
            for (SelectionKey key : selector.keys()) {
                key.channel().close();
            }
        }
    }

    private static void receive(SelectionKey key) {
        try {
            ((Peer) key.attachment()).receive();
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    record Result(double deliveredPerSecond, Latencies latencies) {}

    /** The sockets of one cell. Message {@code n} has slot {@code n % window} while it is in flight. */
    private final class Audience {
        private final int cell;
        private final String path;
        private final List<Peer> peers = new ArrayList<>();
        private final long[] sentAtNanos = new long[window];
        private final int[] awaited = new int[window];
        private int sent;

        Audience(int cell, String path) {
            this.cell = cell;
            this.path = path;
        }

        void connect() throws IOException {
            SocketChannel channel = SocketChannel.open();
            try {
                Peer.handshake(channel, server, path, PATIENCE);
            } catch (IOException e) {
                channel.close();
                throw new IOException(
                        "Socket %d failed: %s".formatted(selector.keys().size() + 1, e.getMessage()), e);
            }
            Peer peer = new Peer(channel, cell, this::arrived);
            channel.configureBlocking(false).register(selector, SelectionKey.OP_READ, peer);
            peers.add(peer);
        }

        void send() {
            sentAtNanos[sent % window] = System.nanoTime();
            awaited[sent % window] = peers.size();
            inFlight++;
            try {
                peers.getFirst().send(sent++);
            } catch (IOException e) {
                throw new UncheckedIOException(e.getMessage(), e);
            }
        }

        private void arrived(int sequence) {
            delivered++;
            if (--awaited[sequence % window] == 0) {
                long now = System.nanoTime();
                latencies.add(now - sentAtNanos[sequence % window]);
                inFlight--;
                if (now - sendUntilNanos < 0) {
                    send();
                }
            }
        }
    }
}
