package dev.cellj.core;

import static dev.cellj.core.TestNode.failureOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cellj.api.Body;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.Response;
import dev.cellj.api.Task;
import dev.cellj.api.WebSocketListener;
import dev.cellj.core.TestFleet.Member;
import dev.cellj.core.turn.Turns;
import dev.cellj.fixtures.Eventually;
import dev.cellj.spi.fleet.Residents.Manner;
import dev.cellj.spi.fleet.Residents.NextWake;
import dev.cellj.spi.peer.NotDeliveredException;
import dev.cellj.spi.storage.CellStream;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class FailoverTest extends OnFleet {
    @Test
    void aCallThatMayHaveRunFailsAndOneThatDidNotIsSentAgain() {
        AtomicInteger runs = new AtomicInteger();
        var started = other.node.start("a", _ -> runs.incrementAndGet() > 0 && meetTest());
        reached.join();

        fleet.network.kill(owner.transport);
        assertThat(failureOf(started)).isEqualTo(ErrorCode.OWNER_LOST);
        int before = other.suspicions.get();
        var held = other.node.start("a", OnFleet::increment);
        Eventually.await("the call has been turned away", () -> other.suspicions.get() > before);
        assertThat(held).isNotDone();
        proceed.complete(true);
        owner.fence();

        assertThat(awaitEnd(held).join()).isEqualTo(1);
        assertThat(runs).hasValue(1);
        assertThat(other.owns("a")).isTrue();
    }

    @Test
    void aHoldEndsAtItsDeadlineWithTheLastCause() {
        Member hasty = fleet.start(Map.of("OPERATION_DEADLINE_MS", "200"));
        hasty.storeIsDown = true;

        var call = awaitEnd(hasty.node.start("a", OnFleet::increment));

        assertThat(failureOf(call)).isEqualTo(ErrorCode.UNAVAILABLE);
        assertThatThrownBy(call::join).hasMessageContaining("The store is down.");
    }

    @Test
    void aFrozenOwnerFailsACallAfterTheBudget() {
        Member hasty = fleet.start(Map.of("SUSPEND_DEADLINES", "0", "HANDLER_BUDGET_S", "1"));
        hasty.node.ask("a", OnFleet::increment);
        fleet.network.freeze(owner.transport);

        var call = hasty.node.start("a", OnFleet::increment);
        hasty.node.advanceUntil(Duration.ofSeconds(1), call);

        assertThat(failureOf(call)).isEqualTo(ErrorCode.OWNER_LOST);
        fleet.network.thaw(owner.transport);
    }

    @Test
    void anOwnerThatLacksTheClassForAMomentFailsNoCall() {
        owner.node.evict("a");
        owner.node.runtime().undeploy("counter");
        var call = other.node.start("a", OnFleet::increment);
        Eventually.await("the call has been turned away", () -> other.suspicions.get() > 0);

        owner.node.deploy(Map.of("PUPPET", Puppet.class));

        assertThat(awaitEnd(call).join()).isEqualTo(1);
    }

    @Test
    void callsKeepTheirOrderWhileTheCellMovesAndTheStoreComesAndGoes() {
        Member third = fleet.start(Map.of());
        var burst = other.node.start("caller", cell -> {
            List<Task<Long>> calls = IntStream.range(0, 600)
                    .mapToObj(_ -> cell.ctx.async(() -> Puppet.ask(cell.env, "a", OnFleet::increment)))
                    .toList();
            return calls.stream().map(Task::join).toList();
        });

        List<Member> round = List.of(owner, third, other);
        for (int move = 0; move < 30 && !burst.isDone(); move++) {
            Member next = round.get((move + 1) % 3);
            next.storeIsDown = true;
            awaitEnd(round.get(move % 3).give("a", next, Manner.SOON)).join();
            next.storeIsDown = false;
        }

        assertThat(awaitEnd(burst).join())
                .isEqualTo(LongStream.rangeClosed(1, 600).boxed().toList());
    }

    @Test
    void noCallOvertakesOneThatWasTurnedAway() {
        other.node.ask("a", _ -> true);
        owner.node.evict("a");
        owner.storeIsDown = true;
        var first = other.node.start("a", OnFleet::increment);
        Eventually.await("the first has been turned away twice", () -> other.suspicions.get() > 1);
        owner.storeIsDown = false;

        var second = other.node.start("a", OnFleet::increment);

        assertThat(awaitEnd(second).join()).isEqualTo(2);
        assertThat(first.join()).isEqualTo(1);
    }

    @Test
    void noCallOvertakesOneThatWasNotDelivered() {
        other.node.ask("a", _ -> true);
        var lost = other.lossy.loseNextOpening();
        var first = other.node.start("a", OnFleet::increment);
        var second = other.node.start("a", OnFleet::increment);
        Eventually.await("the second has been answered", () -> second.isDone() || other.suspicions.get() > 0);

        lost.completeExceptionally(new NotDeliveredException("The connection broke.", null));

        assertThat(awaitEnd(second).join()).isEqualTo(2);
        assertThat(first.join()).isEqualTo(1);
    }

    @Test
    void aCallMadeWhileOthersFailIsNotSentToTheNodeThatLostTheCell() {
        other.node.ask("a", _ -> true);
        var firstLost = other.lossy.loseNextOpening();
        var secondLost = other.lossy.loseNextOpening();
        var first = other.node.start("a", OnFleet::increment);
        var second = other.node.start("a", OnFleet::increment);
        fleet.network.freeze(owner.transport);
        owner.fence();

        firstLost.completeExceptionally(new IOException("This node gave it up."));
        var third = other.node.start("a", OnFleet::increment);
        secondLost.completeExceptionally(new IOException("This node gave it up."));

        assertThat(List.of(failureOf(first), failureOf(second))).containsOnly(ErrorCode.OWNER_LOST);
        assertThat(awaitEnd(third).join()).isEqualTo(1);
        fleet.network.thaw(owner.transport);
    }

    @Test
    void aRestoreThatKeepsFailingIsTriedAfterPausesAndLoggedOnce() {
        other.node.ask("a", _ -> true);
        owner.node.evict("a");
        owner.restoresFail = true;
        Logger log = Logger.getLogger(Turns.class.getName());
        List<String> logged = new CopyOnWriteArrayList<>();
        log.setFilter(entry -> logged.add(entry.getMessage()));
        try {
            var call = other.node.start("a", OnFleet::increment);
            Eventually.await("the call has been turned away twice", () -> other.suspicions.get() > 1);
            assertThat(owner.failedRestores).hasValue(1);

            Eventually.await("it has been tried again", () -> {
                fleet.time.advance(Duration.ofMillis(50));
                return owner.failedRestores.get() > 3;
            });
            owner.restoresFail = false;

            owner.node.advanceUntil(Duration.ofMillis(100), call);
            assertThat(call.join()).isEqualTo(1);
            assertThat(logged).filteredOn(line -> line.contains("unreadable")).hasSize(1);
        } finally {
            log.setFilter(null);
        }
    }

    @Test
    void movesUnderLoadFailNoCallAndRepeatNone() {
        List<Member> round = List.of(owner, other, fleet.start(Map.of()));
        List<Long> seen = new CopyOnWriteArrayList<>();
        List<CompletableFuture<Boolean>> callers = new ArrayList<>();
        for (int i = 0; i < 9; i++) {
            TestNode node = round.get(i % 3).node;
            callers.add(TestNode.inBackground(() -> {
                while (!proceed.isDone()) {
                    seen.add(node.ask("a", OnFleet::increment));
                }
                return true;
            }));
        }

        for (int move = 0; move < 12; move++) {
            assertThat(awaitEnd(round.get(move % 3).give("a", round.get((move + 1) % 3), Manner.SOON))
                            .join())
                    .isTrue();
            awaitEnd(other.node.start("a", _ -> true)).join();
        }
        proceed.complete(true);
        callers.forEach(caller -> awaitEnd(caller).join());

        assertThat(seen.stream().sorted().toList())
                .isEqualTo(LongStream.rangeClosed(1, seen.size()).boxed().toList());
    }

    @Test
    void aCellWithASocketMovesOnlyIfItMust() {
        Peer hibernating = connectFromOther();
        Peer ordinary = connectOrdinary();

        assertThat(owner.give("a", other, Manner.IF_QUIET).join()).isFalse();
        assertThat(awaitEnd(owner.give("a", other, Manner.SOON)).join()).isTrue();

        assertThat(hibernating.hear()).startsWith("close 1012");
        assertThat(ordinary.hear()).startsWith("close 1012");
    }

    @Test
    void aCellThatNeverPausesStaysIfItMayAndIsResetIfItMustGo() {
        var endless = other.node.start("a", cell -> cell.ctx.outsideTurn(this::meetTest));
        reached.join();

        assertThat(awaitEnd(owner.give("a", other, Manner.IF_QUIET)).join()).isFalse();
        owner.node.advanceUntil(Duration.ofMinutes(5), owner.give("a", other, Manner.SOON));

        assertThat(failureOf(endless)).isEqualTo(ErrorCode.CELL_RESET);
        assertThat(other.owns("a")).isTrue();
    }

    @Test
    void lostOwnershipClosesSocketsWith1012AndSendsQueuedCallsOn() {
        Peer hibernating = connectFromOther();
        Peer ordinary = connectOrdinary();
        var running = other.node.start("a", _ -> meetTest());
        reached.join();
        var queued = other.node.start("a", OnFleet::increment);

        owner.fence();

        assertThat(failureOf(running)).isEqualTo(ErrorCode.NOT_DURABLE);
        assertThat(awaitEnd(queued).join()).isEqualTo(1);
        assertThat(hibernating.hear()).startsWith("close 1012");
        assertThat(ordinary.hear()).startsWith("close 1012");
    }

    @Test
    void aStoppingNodeFinishesTheBodyThatItIsSending() {
        byte[] content = new byte[8 << 20];
        Response response = fetchFromOther(GET, _ -> Response.of(Body.of(content)));

        var stopped = owner.stop().thenRun(owner.transport::close);

        assertThat(response.body().bytes()).hasSameSizeAs(content);
        awaitEnd(stopped).join();
    }

    @Test
    void anAlarmFollowsItsCell() {
        List<String> rung = new CopyOnWriteArrayList<>();
        Puppet.onAlarm = (cell, _) -> rung.add(cell.nameInConstructor);
        setAlarm();
        assertThat(awaitEnd(owner.give("a", other, Manner.SOON)).join()).isTrue();

        fleet.time.advance(Duration.ofMinutes(1));

        Eventually.await("the alarm has rung", () -> !rung.isEmpty());
        assertThat(look(owner).atMillis()).isEqualTo(CellStream.NEVER);
        assertThat(rung).containsExactly("a");
        assertThat(other.residents().count()).isOne();
    }

    @Test
    void aNewOwnerWatchesTheAlarmOfADeadOne() {
        Puppet.onAlarm = (_, _) -> reached.complete(true);
        Instant due = setAlarm();
        assertThat(look(other).atMillis()).isEqualTo(due.toEpochMilli());
        fleet.network.kill(owner.transport);
        owner.fence();
        other.node.ask("a", _ -> true);

        fleet.time.advance(Duration.ofMinutes(1));

        assertThat(reached.join()).isTrue();
    }

    @Test
    void aLookAtADeletedCellConstructsNothing() {
        setAlarm();
        owner.node.admin().delete(owner.node.keyOf("a"));
        int constructed = Puppet.constructed.get();

        assertThat(look(other).atMillis()).isEqualTo(CellStream.NEVER);
        assertThat(Puppet.constructed).hasValue(constructed);
    }

    private Peer connectOrdinary() {
        return new Peer(fetchFromOther(
                UPGRADE, cell -> Response.upgrade(cell.ctx.accept(cell.request, new WebSocketListener() {}))));
    }

    private Instant setAlarm() {
        Instant due = fleet.time.clock().instant().plusSeconds(60);
        owner.node.tell("a", cell -> cell.storage.setAlarm(due));
        return due;
    }

    private NextWake look(Member from) {
        return from.residents().look(from.node.keyOf("a")).join().orElseThrow();
    }
}
