package dev.cellj.spi.fleet;

import dev.cellj.spi.peer.Peer;
import java.io.IOException;
import java.time.Instant;
import java.util.List;

/** The kind of extension through which a command looks at a fleet without joining it. Every call reads the bucket. */
public interface FleetInspector {
    /** The nodes whose leases hold. */
    List<Peer> liveNodes() throws IOException;

    Status status() throws IOException;

    /** Checks the store, unless that would write to it and may not, and then every node. */
    List<Finding> diagnose(Access access);

    /** What a diagnosis may do to the bucket. */
    enum Access {
        READ_ONLY,
        READ_WRITE
    }

    /** Every node that the bucket has a record of, dead ones too, and every loss that was ever declared. */
    record Status(List<Node> nodes, List<Loss> losses) {}

    /**
     * One lifetime of a node.
     *
     * @param phase {@code starting}, {@code serving}, {@code draining}, {@code stopped} or {@code dead}
     * @param leaseMs how long its lease still holds by this machine's clock; 0 once it has ended
     * @param log {@code open}, {@code recovering} or {@code sealed}
     * @param followers the other nodes that keep a copy of its log
     */
    record Node(
            String node,
            String address,
            String phase,
            long leaseMs,
            int ownedCells,
            int residentCells,
            int weight,
            boolean pressured,
            String log,
            List<String> followers) {}

    /** A log whose last acknowledged writes may be gone, since every disk that had them is. */
    record Loss(String node, List<String> keptBy, String declaredBy, Instant declaredAt) {}

    /** The outcome of one check. Unless it is fine, the detail has the remedy. */
    record Finding(String check, Verdict verdict, String detail) {}

    /** How bad a finding is. */
    enum Verdict {
        OK,
        WARNING,
        FAILED
    }
}
