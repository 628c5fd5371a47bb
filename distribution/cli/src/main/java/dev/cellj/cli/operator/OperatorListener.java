package dev.cellj.cli.operator;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.api.Fetcher;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.cli.operator.OperatorFile.Contact;
import dev.cellj.core.route.PeerFetch;
import dev.cellj.server.HttpFront;
import dev.cellj.server.HttpOptions;
import dev.cellj.spi.Host;
import dev.cellj.spi.Settings;
import dev.cellj.spi.fleet.Fleet;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.URI;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * The port on loopback through which commands reach a running node. It opens on a thread of its own, so the node does
 * not wait for it, and serves on if it fails. A fleet's node takes the same requests over its transport.
 */
public final class OperatorListener implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(OperatorListener.class.getName());
    private static final String LOOPBACK = "127.0.0.1";
    private static final int TOKEN_BYTES = 32;

    /** The public port's settings do not apply here. A body may be a whole database. */
    private static final Map<String, String> BOUNDS =
            Map.of("MAX_REQUEST_BODY_BYTES", Long.toString(1L << 40), "MAX_CONNECTIONS", "32");

    private final CompletableFuture<Boolean> stop = new CompletableFuture<>();
    private final CompletableFuture<?> stopped;

    public OperatorListener(CellOperations operations, Optional<Fleet> fleet, Host host) {
        OperatorRoutes here = new OperatorRoutes(operations);
        Fetcher routes = fleet.<Fetcher>map(others -> new OwnerRoutes(here, others.transport(), host.dataFolder()))
                .orElse(here);
        fleet.ifPresent(others -> PeerFetch.serve(others.transport(), PeerLink.SERVICE, routes));
        stopped = CompletableFuture.runAsync(
                () -> listen(routes, host), Thread.ofPlatform().name("cellj-operator")::start);
    }

    private void listen(Fetcher routes, Host host) {
        byte[] secret = new byte[TOKEN_BYTES];
        host.random().nextBytes(secret);
        String token = HexFormat.of().formatHex(secret);
        Settings bounds = name -> Optional.ofNullable(BOUNDS.get(name));
        Fetcher guarded = new Guarded(routes, "Bearer " + token);
        try (HttpFront front = HttpFront.start(HttpOptions.of(LOOPBACK, 0, /* dev= */ false, bounds), guarded);
                var _ = OperatorFile.publish(
                        host.dataFolder(), new Contact(URI.create("http://" + LOOPBACK + ":" + front.port()), token))) {
            stop.join();
        } catch (IOException | RuntimeException e) {
            LOG.log(Level.WARNING, "The operator's port failed, so 'cellj cell' cannot reach this node.", e);
        }
    }

    @Override
    public void close() {
        stop.complete(true);
        stopped.join();
    }

    /** Without the token, nothing of a request is looked at. */
    private record Guarded(Fetcher routes, String authorization) implements Fetcher {
        @Override
        public <X extends Exception> Response fetch(Request request) throws X {
            String offered = request.headers().get("Authorization").orElse("");
            return MessageDigest.isEqual(authorization.getBytes(UTF_8), offered.getBytes(UTF_8))
                    ? routes.<X>fetch(request)
                    : Response.status(401).withHeader("WWW-Authenticate", "Bearer");
        }
    }
}
