package dev.cellj.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.api.AlarmInfo;
import dev.cellj.api.Cell;
import dev.cellj.api.CellContext;
import dev.cellj.core.TestFleet.Member;
import dev.cellj.fixtures.Eventually;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.binding.BindingProvider;
import dev.cellj.spi.fleet.Residents.Manner;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The owner starts with the plugin's cell "till". */
class ReservedCellsOnFleetTest extends OnFleet {
    private static final CellKey TILL = CellAdmin.keyOf("__plugins", "__TillCell", "till");

    interface Till {
        String add(long amount);

        void emptyInAMinute();
    }

    static final class TillCell implements Cell, Till {
        private final CellContext ctx;

        TillCell(CellContext ctx) {
            this.ctx = ctx;
        }

        @Override
        public String add(long amount) {
            long sum = ctx.storage().get("sum", Long.class).orElse(0L) + amount;
            ctx.storage().put("sum", sum);
            return ctx.id().name().orElseThrow() + " has " + sum;
        }

        @Override
        public void emptyInAMinute() {
            ctx.storage().setAlarm(ctx.clock().instant().plusSeconds(60));
        }

        @Override
        public void alarm(AlarmInfo alarm) {
            ctx.storage().put("sum", 0L);
        }
    }

    @BeforeEach
    void bindTheTill() {
        BindingProvider provider = (_, _) -> Map.of(
                "TILL", caller -> caller.cells(TillCell.class, Till.class).getByName("till"));
        for (Member member : List.of(owner, other)) {
            member.node.deployWithPlugin(Map.of("PUPPET", Puppet.class), provider);
        }
        till(owner).add(1);
    }

    @Test
    void aCallGoesToTheOwner() {
        assertThat(till(other).add(2)).isEqualTo("till has 3");
        assertThat(till(owner).add(4)).isEqualTo("till has 7");
        assertThat(other.residents().count()).isZero();
    }

    @Test
    void anOwnerWhosePluginIsStillLoadingFailsNoCall() {
        Member third = fleet.start(Map.of());
        awaitEnd(owner.give(TILL, third, Manner.SOON)).join();

        CompletableFuture<String> call = TestNode.inBackground(() -> till(other).add(2));
        Eventually.await("the call has been turned away", () -> other.suspicions.get() > 0);
        third.node.runtime().reserve(TillCell.class);

        assertThat(awaitEnd(call).join()).isEqualTo("till has 3");
        assertThat(third.residents().count()).isOne();
    }

    @Test
    void anAlarmRingsOnANodeThatNeverUsedTheBinding() {
        Member third = fleet.start(Map.of());
        third.node.runtime().reserve(TillCell.class);
        till(other).emptyInAMinute();
        awaitEnd(owner.give(TILL, third, Manner.SOON)).join();

        fleet.time.advance(Duration.ofMinutes(1));

        Eventually.await("the alarm has woken the cell", () -> third.residents().count() == 1);
        Eventually.await("it has rung", () -> till(other).add(0).equals("till has 0"));
    }

    private static Till till(Member member) {
        return member.node.env().get("TILL", Till.class);
    }
}
