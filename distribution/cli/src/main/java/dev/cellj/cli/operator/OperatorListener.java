package dev.cellj.cli.operator;

import dev.cellj.cli.operator.OperatorFile.Contact;
import dev.cellj.core.CellAdmin;
import dev.cellj.server.HttpFront;
import dev.cellj.server.HttpOptions;
import dev.cellj.spi.Host;
import dev.cellj.spi.Settings;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.URI;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * The port on loopback through which commands reach a running node. It opens on a thread of its own, so the node does
 * not wait for it, and serves on if it fails.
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

    public OperatorListener(CellAdmin admin, Host host) {
        stopped = CompletableFuture.runAsync(
                () -> listen(admin, host), Thread.ofPlatform().name("cellj-operator")::start);
    }

    private void listen(CellAdmin admin, Host host) {
        byte[] secret = new byte[TOKEN_BYTES];
        host.random().nextBytes(secret);
        String token = HexFormat.of().formatHex(secret);
        Settings bounds = name -> Optional.ofNullable(BOUNDS.get(name));
        OperatorRoutes routes = new OperatorRoutes(new RuntimeOperations(admin, host.dataFolder()), token);
        try (HttpFront front = HttpFront.start(HttpOptions.of(LOOPBACK, 0, /* dev= */ false, bounds), routes);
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
}
