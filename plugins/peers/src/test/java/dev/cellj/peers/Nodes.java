package dev.cellj.peers;

import dev.cellj.disk.FolderStore;
import dev.cellj.fixtures.ManualTime;
import dev.cellj.fixtures.disk.FakeDisk;
import dev.cellj.spi.Host;
import dev.cellj.spi.Settings;
import dev.cellj.spi.SharedPorts;
import dev.cellj.spi.json.InstalledJson;
import dev.cellj.spi.peer.Transport;
import dev.cellj.spi.store.ObjectStore;
import dev.cellj.values.Values;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Transports on loopback that share a bucket and a hand-driven clock. */
final class Nodes implements SharedPorts, AutoCloseable {
    /** With a grace that no busy machine runs out of. */
    static final Limits PATIENT = limits(Limits.DEFAULTS.exchanges(), Limits.DEFAULTS.bufferBytes());

    static {
        InstalledJson.install(new Values().json());
    }

    final ManualTime time = new ManualTime();
    final ObjectStore bucket;
    private final List<Transport> started = new ArrayList<>();

    Nodes() {
        try {
            bucket = FolderStore.open(new FakeDisk(1));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Limits limits(int exchanges, long bufferBytes) {
        return new Limits(exchanges, bufferBytes, 4, 4, Duration.ofSeconds(30));
    }

    static Settings settings(Map<String, String> values) {
        return name -> Optional.ofNullable(values.get(name));
    }

    Transport start(Limits limits) {
        return start(limits, Map.of());
    }

    Transport start(Limits limits, Map<String, String> settings) {
        Host host = new Host(Path.of("unused"), settings(settings), time, new SecureRandom(), this);
        Transport transport = new TcpTransport(host, limits);
        started.add(transport);
        return transport;
    }

    @Override
    public <T extends AutoCloseable> T get(Class<T> port) {
        return port.cast(bucket);
    }

    @Override
    public void close() {
        started.forEach(Transport::close);
    }
}
