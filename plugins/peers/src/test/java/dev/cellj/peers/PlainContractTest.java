package dev.cellj.peers;

import dev.cellj.fixtures.peer.TransportContract;
import dev.cellj.spi.peer.Transport;

class PlainContractTest extends TransportContract {
    private final Nodes nodes = new Nodes();

    @Override
    protected Transport newTransport() {
        return nodes.start(Nodes.PATIENT);
    }
}
