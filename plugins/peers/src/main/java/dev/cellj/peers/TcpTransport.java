package dev.cellj.peers;

import dev.cellj.spi.Host;
import dev.cellj.spi.peer.Exchange;
import dev.cellj.spi.peer.Peer;
import dev.cellj.spi.peer.Transport;
import dev.cellj.spi.store.ObjectStore;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.Proxy;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Exchanges over one authenticated connection to each peer, which is dialled when it is first needed. */
final class TcpTransport implements Transport {
    private static final System.Logger LOG = System.getLogger(TcpTransport.class.getName());

    private final Host host;
    private final Limits limits;
    private final Handshake handshake;
    private final Map<String, Service> services = new ConcurrentHashMap<>();
    /** One that could not be established stays for the back-off, and refuses what is opened meanwhile. */
    private final Map<Peer, Connection> dialled = new ConcurrentHashMap<>();

    private @Nullable Listener listener;
    private volatile boolean closed;
    private volatile @Nullable Peer lastWarnedOf;

    TcpTransport(Host host, Limits limits) {
        this.host = host;
        this.limits = limits;
        this.handshake =
                new Handshake(FleetKey.obtain(host.ports().get(ObjectStore.class), host.random()), host.random());
    }

    @Override
    public synchronized Peer listen(String name) {
        if (listener != null || closed) {
            throw new IllegalStateException("A transport listens once, before it is closed.");
        }
        listener = new Listener(name, ListenerSettings.of(host.settings()), handshake, services, limits, host.time());
        return listener.start();
    }

    @Override
    public void serve(String service, Service handler) {
        if (services.putIfAbsent(service, handler) != null) {
            throw new IllegalStateException("Two parts of this node serve '" + service + "'.");
        }
    }

    @Override
    public Exchange open(Peer peer, String service, byte[] opening) {
        Connection connection = dialled.get(peer);
        if (connection == null) {
            connection = dial(peer);
        }
        return connection == null || closed
                ? new Undelivered("This node is stopping.", null)
                : connection.multiplexer().open(service, opening);
    }

    @Override
    public void disconnect(Peer peer) {
        Connection connection = dialled.remove(peer);
        if (connection != null) {
            connection.abort(new IOException("This node gave it up."));
        }
    }

    @Override
    public void close() {
        List<Connection> callers;
        synchronized (this) {
            closed = true;
            callers = listener == null ? List.of() : listener.stop();
        }
        awaitEach(callers, caller -> caller.multiplexer().goAway());
        List<Connection> all =
                Stream.concat(callers.stream(), dialled.values().stream()).toList();
        awaitEach(all, Connection::finish);
        all.forEach(connection -> connection.abort(new IOException("This node has stopped.")));
    }

    /** The grace runs on the system's clock, since a stopping node may already have stopped its timers. */
    private void awaitEach(List<Connection> connections, Function<Connection, CompletableFuture<?>> step) {
        CompletableFuture.allOf(connections.stream().map(step).toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, limits.grace().toNanos(), TimeUnit.NANOSECONDS)
                .join();
    }

    private synchronized @Nullable Connection dial(Peer peer) {
        Connection known = dialled.get(peer);
        if (known != null || closed) {
            return known;
        }
        Connection connection = new Connection(
                new Socket(Proxy.NO_PROXY), new Multiplexer(peer.toString(), limits, Map.of()), host.time());
        dialled.put(peer, connection);
        var _ = connection.ended().thenAccept(cause -> onEnded(peer, connection, cause));
        connection.start(socket -> connect(socket, peer));
        return connection;
    }

    private Socket connect(Socket socket, Peer peer) throws IOException {
        Address address = Address.parse(peer.address());
        socket.setTcpNoDelay(true);
        socket.connect(new InetSocketAddress(address.host(), address.port()));
        Channel channel = address.tls() ? Tls.dial(socket) : Channel.plain(socket);
        handshake.dial(channel, peer.name());
        return channel.socket();
    }

    private void onEnded(Peer peer, Connection connection, IOException cause) {
        if (cause instanceof ProtocolException && !peer.equals(lastWarnedOf)) {
            lastWarnedOf = peer;
            LOG.log(System.Logger.Level.WARNING, "Cannot talk to {0}: {1}", peer, cause.getMessage());
        }
        if (connection.wasEstablished() || closed) {
            dialled.remove(peer, connection);
        } else {
            host.time().schedule(Limits.BACK_OFF, () -> dialled.remove(peer, connection));
        }
    }
}
