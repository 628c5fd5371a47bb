package dev.cellj.fleet.sim;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.disk.DiskFile;
import dev.cellj.fleet.sim.BucketLink.Fate;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.storage.Durability;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LeaseTest extends Scenario {
    LeaseTest() {
        super("bucket");
    }

    @ParameterizedTest
    @EnumSource(names = {"CONFLICT", "LOST_REQUEST", "LOST_REPLY", "RESENT", "HUNG"})
    void renewalsThatGoWrongAreRepeatedWhileTheLeaseLasts(Fate fate) {
        run(() -> {
            Machine machine = startMachine();
            Lifetime first = machine.process();

            world.script("replace nodes/", fate, 3);
            world.sleep(3 * World.TERM);

            assertThat(world.scripted).isEmpty();
            assertThat(first.isDead()).isFalse();
            assertThat(increment(machine, CELL)).isEqualTo(1);
        });
    }

    @Test
    void aNodeWhoseRenewalsAllHangFencesItselfBeforeItsRecordExpires() {
        run(() -> {
            Machine machine = startMachine();
            world.script("replace nodes/", Fate.HUNG, 100);
            Durability node = machine.node();

            String cause =
                    node.fleet().orElseThrow().fenced().toCompletableFuture().join();

            assertThat(cause).startsWith("expired");
            assertThat(node.lease().isHeld()).isFalse();
            assertThat(world.bucket.nodes().getFirst().expiresMs())
                    .isGreaterThan(machine.process().clock().millis());
        });
    }

    @Test
    void aThousandIdleCellsCostNoRequest() {
        run(() -> {
            world.settings.put("LOG_FOLD_MS", "500");
            Machine machine = startMachine();
            long withNoCells = requestsInThirtyTerms();
            for (int i = 0; i < 1000; i++) {
                machine.core().orElseThrow().submit(world.history.begin(Request.Kind.INCREMENT, new CellKey("C:" + i)));
            }
            world.sleep(5 * World.TERM);

            assertThat(world.coverage.of(Coverage.Event.ACKNOWLEDGED_WRITES)).isEqualTo(1000);
            // Each of the node's few timers may fall on either side of the period's end.
            assertThat(requestsInThirtyTerms()).isLessThan(withNoCells + 10);
        });
    }

    @Test
    void aCopyOfARunningNodesDataFolderIsRefused() {
        run(() -> {
            Machine original = startMachine();
            Machine clone = world.addMachine();
            try (DiskFile file = clone.disk().create("node.disk")) {
                file.write(0, ByteBuffer.wrap(original.diskId().getBytes(UTF_8)));
            }
            clone.boot();

            assertThat(on(clone, clone::open).exceptionNow())
                    .hasMessageContaining("is a copy of that of the running node");
            assertThat(increment(original, CELL)).isEqualTo(1);
        });
    }

    @Test
    void aRunningNodesNameIsRefused() {
        run(() -> {
            startMachine();
            Machine namesake = world.addMachine();
            namesake.settings.put("NODE", "n0");
            namesake.boot();

            assertThat(on(namesake, namesake::open).exceptionNow()).hasMessageContaining("running under the same name");
        });
    }

    @Test
    void oneUnreadableRecordKeepsNoDeadNodeFromBeingRecovered() {
        run(() -> {
            startMachine();
            Machine dying = startMachine();
            String record = "nodes/" + dying.network().name() + ".json";
            world.bucket.put("nodes/a.json", "{".getBytes(UTF_8));
            world.sleep(2 * World.TERM);
            assertThat(world.bucket.get(record)).isPresent();

            dying.kill();

            assertThat(world.await(5, () -> world.bucket.get(record).isEmpty())).isTrue();
        });
    }

    private long requestsInThirtyTerms() {
        long before = world.requests;
        world.sleep(30 * World.TERM);
        return world.requests - before;
    }
}
