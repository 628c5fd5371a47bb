package dev.cellj.fleet;

import dev.cellj.fleet.node.NodeRecord;
import dev.cellj.fleet.node.NodeRecord.Load;
import dev.cellj.spi.peer.Peer;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** Where cells should go, decided from the nodes' loads alone. */
final class Placement {
    /** Loads are seconds old, so a smaller excess could be sent back and forth. */
    private static final int TOLERATED_CELLS = 64;

    private static final double TOLERATED_SHARE = 0.1;
    /** A move takes this share of the excess, within the two bounds. */
    private static final int MOVES_PER_EXCESS = 4;

    private static final int SMALLEST_MOVE = 32;
    private static final int LARGEST_MOVE = 1024;

    private Placement() {}

    /** Some cells for another node. */
    record Move(Peer to, int cells) {}

    /** A node that takes cells, picked by weight, so that what leaves one node does not all land on another. */
    static Optional<Peer> anyTaker(List<NodeRecord> others, RandomGenerator random) {
        List<NodeRecord> takers = takers(others);
        long ticket = takers.isEmpty() ? 0 : random.nextLong(weightOf(takers));
        for (NodeRecord taker : takers) {
            ticket -= taker.load().weight();
            if (ticket < 0) {
                return Optional.of(taker.peer());
            }
        }
        return Optional.empty();
    }

    /** What a node should give away to come nearer to its weight's share of the cells. */
    static Optional<Move> rebalancing(Load own, List<NodeRecord> others) {
        List<NodeRecord> takers = takers(others);
        if (takers.isEmpty()) {
            return Optional.empty();
        }
        long cells = own.ownedCells()
                + takers.stream().mapToLong(node -> node.load().ownedCells()).sum();
        double perWeight = (double) cells / (own.weight() + weightOf(takers));
        double excess = excess(own, perWeight);
        double tolerated = own.weight() == 0 ? 0 : TOLERATED_CELLS + TOLERATED_SHARE * perWeight * own.weight();
        if (excess <= tolerated) {
            return Optional.empty();
        }
        NodeRecord emptiest = takers.stream()
                .min(Comparator.comparingDouble(node -> excess(node.load(), perWeight)))
                .orElseThrow();
        double room = -excess(emptiest.load(), perWeight);
        double step = Math.clamp(excess / MOVES_PER_EXCESS, SMALLEST_MOVE, LARGEST_MOVE);
        return Optional.of(new Move(emptiest.peer(), (int) Math.ceil(Math.min(step, Math.min(excess, room)))));
    }

    private static double excess(Load load, double cellsPerWeight) {
        return load.ownedCells() - cellsPerWeight * load.weight();
    }

    private static List<NodeRecord> takers(List<NodeRecord> nodes) {
        return nodes.stream().filter(node -> node.load().takesCells()).toList();
    }

    private static long weightOf(List<NodeRecord> nodes) {
        return nodes.stream().mapToLong(node -> node.load().weight()).sum();
    }
}
