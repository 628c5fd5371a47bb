package dev.cellj.spi.fleet;

import dev.cellj.spi.CellKey;
import dev.cellj.spi.peer.Peer;
import dev.cellj.spi.peer.Transport;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;

/** A node's place among others with which it shares cells. Thread-safe; only {@link #drain} blocks. */
public interface Fleet {
    Transport transport();

    /** The other nodes whose leases hold, as last seen. */
    List<Peer> peers();

    /** The other node that owned the cell when this one last asked, for as long as that node's lease holds. */
    Optional<Peer> knownOwner(CellKey cell);

    /** The peer has said that the cell is not its own, so the next to acquire it must ask the store. */
    void forgetOwner(CellKey cell, Peer peer);

    /** The peer could not be reached, or is stopping. Its lease is read again soon, however often this is called. */
    void suspect(Peer peer);

    /** The node's Workers are serving: from now on it is given cells, and wakes those that have no owner. */
    void join(Residents residents);

    /** Takes no more cells, and gives those in memory to other nodes, if there are any. The wait is bounded. */
    void drain();

    /** Completes, with the cause, if the node loses its lease. It then acknowledges nothing more, and must exit. */
    CompletionStage<String> fenced();
}
