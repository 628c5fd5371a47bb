package dev.cellj.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.fleet.node.NodeRecord;
import dev.cellj.fleet.node.NodeRecord.Load;
import dev.cellj.fleet.node.NodeRecord.Phase;
import dev.cellj.spi.peer.Peer;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PlacementTest {
    @Test
    void aNodeNearItsShareKeepsItsCells() {
        assertThat(Placement.rebalancing(serving(1, 1100), List.of(node("b", serving(1, 900)))))
                .isEmpty();
    }

    @Test
    void anExcessGoesToTheNodeThatIsFurthestBelowItsShare() {
        NodeRecord heavy = node("c", serving(4, 1000));

        assertThat(Placement.rebalancing(serving(1, 4400), List.of(node("b", serving(1, 600)), heavy)))
                .contains(new Placement.Move(heavy.peer(), 850));
    }

    @Test
    void aNodeWithNoWeightGivesAwayEvenItsLastCell() {
        NodeRecord other = node("b", serving(1, 5000));

        assertThat(Placement.rebalancing(serving(0, 1), List.of(other))).contains(new Placement.Move(other.peer(), 1));
    }

    @Test
    void nodesThatAreStartingDrainingPressuredOrWeightlessGetNothing() {
        List<NodeRecord> others = List.of(
                node("b", new Load(Phase.STARTING, 1, 0, 0, false)),
                node("c", new Load(Phase.DRAINING, 1, 0, 0, false)),
                node("d", new Load(Phase.SERVING, 1, 0, 0, true)),
                node("e", serving(0, 0)));

        assertThat(Placement.rebalancing(serving(1, 10_000), others)).isEmpty();
        assertThat(Placement.anyTaker(others, new Random(1))).isEmpty();
    }

    @Test
    void takersArePickedByWeight() {
        List<NodeRecord> others = List.of(node("b", serving(1, 0)), node("c", serving(3, 0)));
        Random random = new Random(1);

        assertThat(Stream.generate(() -> Placement.anyTaker(others, random).orElseThrow())
                        .limit(4000)
                        .filter(peer -> peer.name().equals("b"))
                        .count())
                .isBetween(900L, 1100L);
    }

    @Test
    void repeatedMovesComeToRestNearTheWeights() {
        int[] weights = {1, 2, 5};
        int[] cells = {80_000, 0, 0};
        int moves = 0;
        for (int round = 0; round < 200; round++) {
            moves = 0;
            for (int i = 0; i < cells.length; i++) {
                int from = i;
                List<NodeRecord> others = IntStream.range(0, cells.length)
                        .filter(to -> to != from)
                        .mapToObj(to -> node(Integer.toString(to), serving(weights[to], cells[to])))
                        .toList();
                for (Placement.Move move : Placement.rebalancing(serving(weights[i], cells[i]), others).stream()
                        .toList()) {
                    cells[i] -= move.cells();
                    cells[Integer.parseInt(move.to().name())] += move.cells();
                    moves++;
                }
            }
        }

        assertThat(moves).isZero();
        assertThat(cells[0]).isBetween(9_000, 11_100);
        assertThat(cells[2]).isBetween(45_000, 55_000);
    }

    private static Load serving(int weight, int cells) {
        return new Load(Phase.SERVING, weight, cells, 0, false);
    }

    private static NodeRecord node(String name, Load load) {
        return NodeRecord.draft(new Peer(name, "address"), new NodeRecord.Member(name, name), load, 1);
    }
}
