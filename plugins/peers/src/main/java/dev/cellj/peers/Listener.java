package dev.cellj.peers;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.spi.peer.Peer;
import dev.cellj.spi.peer.Transport.Service;
import dev.cellj.spi.time.Timekeeper;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Takes connections. Each is a stranger until it has proved that it has the fleet's key, and then a caller. It becomes
 * one before it is told so: whoever may have sent an opening is therefore among those that {@link #stop} returns.
 */
final class Listener {
    private static final System.Logger LOG = System.getLogger(Listener.class.getName());
    private static final int BACKLOG = 256;

    private final String name;
    private final ListenerSettings settings;
    private final Handshake handshake;
    private final Map<String, Service> services;
    private final Limits limits;
    private final Timekeeper time;
    private final @Nullable Tls tls;
    private final ServerSocket server;

    // Guarded by this.
    private final SequencedSet<Connection> strangers = new LinkedHashSet<>();
    private final Set<Connection> callers = new HashSet<>();

    Listener(
            String name,
            ListenerSettings settings,
            Handshake handshake,
            Map<String, Service> services,
            Limits limits,
            Timekeeper time) {
        this.name = name;
        this.settings = settings;
        this.handshake = handshake;
        this.services = services;
        this.limits = limits;
        this.time = time;
        this.tls = settings.tls() ? Tls.withNewCertificate() : null;
        this.server = bind(settings.local());
    }

    Peer start() {
        Connection.startThread("cellj-peer-accept", this::acceptAll);
        return new Peer(name, settings.address(server.getLocalPort()).toString());
    }

    /** Stops listening, turns the strangers away, and gives the callers. */
    synchronized List<Connection> stop() {
        try {
            server.close();
        } catch (IOException e) {
            LOG.log(System.Logger.Level.WARNING, "The port for peers could not be closed.", e);
        }
        while (!strangers.isEmpty()) {
            strangers.removeFirst().abort(new IOException("This node is stopping."));
        }
        return List.copyOf(callers);
    }

    private static ServerSocket bind(InetSocketAddress local) {
        try {
            return new ServerSocket(local.getPort(), BACKLOG, local.getAddress());
        } catch (IOException e) {
            throw new CellJException(
                    ErrorCode.BAD_SETTING,
                    "Cannot listen for peers on %s port %d (%s). Choose another CELLJ_PEER_HOST or CELLJ_PEER_PORT."
                            .formatted(local.getHostString(), local.getPort(), e.getMessage()),
                    e);
        }
    }

    private void acceptAll() {
        while (!server.isClosed()) {
            try {
                meet(server.accept());
            } catch (IOException e) {
                if (!server.isClosed()) {
                    LOG.log(System.Logger.Level.WARNING, "A peer''s connection could not be taken: {0}", e.toString());
                    LockSupport.parkNanos(Limits.BACK_OFF.toNanos());
                }
            }
        }
    }

    private synchronized void meet(Socket socket) throws IOException {
        if (server.isClosed()) {
            socket.close();
            return;
        }
        // To refuse the newest instead would let a few idle connections lock the fleet out.
        if (strangers.size() >= limits.strangers()) {
            strangers.removeFirst().abort(new IOException("Too many connections have yet to authenticate."));
        }
        String from = "the peer at " + socket.getRemoteSocketAddress();
        Connection connection = new Connection(socket, new Multiplexer(from, limits, services), time);
        strangers.add(connection);
        var _ = connection.ended().thenAccept(cause -> {
            forget(connection);
            LOG.log(System.Logger.Level.DEBUG, "The connection of {0} ended: {1}", from, cause.getMessage());
        });
        connection.start(_ -> authenticate(socket, connection));
    }

    private Socket authenticate(Socket socket, Connection connection) throws IOException {
        socket.setTcpNoDelay(true);
        Channel channel = tls == null ? Channel.plain(socket) : tls.accept(socket);
        handshake.accept(channel, name, () -> admit(connection));
        return channel.socket();
    }

    private synchronized boolean admit(Connection connection) {
        return callers.size() < limits.callers() && strangers.remove(connection) && callers.add(connection);
    }

    private synchronized void forget(Connection connection) {
        strangers.remove(connection);
        callers.remove(connection);
    }
}
