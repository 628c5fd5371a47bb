package dev.cellj.peers;

import dev.cellj.fixtures.peer.TransportContract;
import dev.cellj.spi.peer.Transport;
import java.util.Map;

class TlsContractTest extends TransportContract {
    private final Nodes nodes = new Nodes();

    @Override
    protected Transport newTransport() {
        return nodes.start(Nodes.PATIENT, Map.of("PEER_TLS", "1"));
    }
}
