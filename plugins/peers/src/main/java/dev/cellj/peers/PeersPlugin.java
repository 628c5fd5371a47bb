package dev.cellj.peers;

import dev.cellj.spi.Extension;
import dev.cellj.spi.Plugin;
import dev.cellj.spi.peer.Transport;
import java.util.List;

/** Supplies the transport {@code tcp}. */
public final class PeersPlugin implements Plugin {
    @Override
    public int apiVersion() {
        return API_VERSION;
    }

    @Override
    public String name() {
        return "peers";
    }

    @Override
    public List<Extension<?>> extensions() {
        return List.of(new Extension<>(Transport.class, "tcp", host -> new TcpTransport(host, Limits.DEFAULTS)));
    }
}
