package dev.cellj.fleet.sim;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.fixtures.storage.OpenCell;
import org.junit.jupiter.api.Test;

/** What becomes of a write that only the disks of two nodes have. */
class WitnessTest extends Scenario {
    private final Machine leader = world.addMachine();
    private final Machine follower = world.addMachine();

    WitnessTest() {
        super("fleet");
    }

    @Test
    void aFollowerThatComesBackAloneHasIt() {
        run(() -> {
            writeAndCutAllPower();

            assertThat(increment(start(follower), CELL)).isEqualTo(2);
        });
    }

    @Test
    void aLeaderWithAnEmptyDiskWaitsForTheFollower() {
        run(() -> {
            writeAndCutAllPower();
            leader.replaceDisk();

            assertThat(call(start(leader), Request.Kind.READ, CELL)).isEmpty();
            start(follower);
            assertThat(increment(leader, CELL)).isEqualTo(2);
            assertThat(world.bucket.keys("losses/")).isEmpty();
        });
    }

    @Test
    void itsLossIsRecordedOnceBothDisksHaveBeenReplaced() {
        run(() -> {
            writeAndCutAllPower();
            String lost = leader.network().name();
            leader.replaceDisk();
            follower.replaceDisk();
            start(leader);
            start(follower);

            assertThat(on(leader, () -> OpenCell.of(leader.node(), CELL.value()).txid())
                            .join())
                    .isZero();
            assertThat(text("losses/" + lost + ".json")).contains("\"node\":\"n0\"", "\"node\":\"n1\"");
        });
    }

    @Test
    void aFollowersDeadPredecessorDoesNotPassForItsReplacement() {
        run(() -> {
            // With this clock its lease outlasts the test.
            follower.skew(100 * World.TERM_MILLIS);
            start(follower).cutPower();
            follower.replaceDisk();
            follower.skew(0);
            writeAndCutAllPower();
            leader.replaceDisk();

            assertThat(call(start(leader), Request.Kind.READ, CELL)).isEmpty();
            assertThat(world.bucket.keys("losses/")).isEmpty();
        });
    }

    private void writeAndCutAllPower() {
        start(follower);
        start(leader);
        world.sleep(World.TERM);
        assertThat(increment(leader, CELL)).isEqualTo(1);
        assertThat(world.bucket.keys("log/")).isEmpty();
        leader.cutPower();
        follower.cutPower();
        world.sleep(2 * World.TERM);
    }
}
