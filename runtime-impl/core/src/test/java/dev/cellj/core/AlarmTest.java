package dev.cellj.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cellj.api.AlarmInfo;
import dev.cellj.api.Cell;
import dev.cellj.api.CellContext;
import dev.cellj.api.FailedAlarm;
import dev.cellj.api.ListOptions;
import dev.cellj.fixtures.Eventually;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AlarmTest extends OnNode {
    private final BlockingQueue<Run> runs = new LinkedBlockingQueue<>();

    private record Run(String cell, AlarmInfo info, Instant at) {}

    @BeforeEach
    void recordRuns() {
        onAlarm(_ -> {});
    }

    @Test
    void firesAtItsTimeAndNotBefore() throws InterruptedException {
        Instant due = setAlarm("a", 60);
        node.time.advance(Duration.ofMillis(59_999));
        assertThat(alarmOf("a")).contains(due);
        node.time.advance(Duration.ofMillis(1));
        assertThat(runs.take()).isEqualTo(new Run("a", new AlarmInfo(Optional.empty(), due, 0), due));
        assertThat(alarmOf("a")).isEmpty();
    }

    @Test
    void aPastTimeFiresAtOnce() throws InterruptedException {
        setAlarm("a", -60);
        assertThat(runs.take().cell()).isEqualTo("a");
    }

    @Test
    void firesWithNoRequestAfterEviction() throws InterruptedException {
        setAlarm("a", 60);
        node.evict("a");
        node.time.advance(Duration.ofSeconds(60));
        assertThat(runs.take().cell()).isEqualTo("a");
    }

    @Test
    void firesWithNoRequestAfterACrashOrDowntime() throws InterruptedException {
        setAlarm("crashed", 60);
        node = node.crash();
        setAlarm("stopped", 90);
        node.close();
        node.time.advance(Duration.ofDays(2));
        node = node.crash();
        assertThat(List.of(runs.take().cell(), runs.take().cell())).containsExactlyInAnyOrder("crashed", "stopped");
    }

    @Test
    void aReplacedOrDeletedAlarmDoesNotWakeTheCell() throws InterruptedException {
        setAlarm("moved", 10);
        Instant later = setAlarm("moved", 100);
        setAlarm("deleted", 10);
        node.tell("deleted", cell -> cell.storage.deleteAlarm());
        setAlarm("emptied", 10);
        node.tell("emptied", cell -> cell.storage.deleteAll());
        List.of("moved", "deleted", "emptied").forEach(node::evict);
        int constructed = Puppet.constructed.get();
        node.time.advance(Duration.ofSeconds(100));
        assertThat(runs.take().at()).isEqualTo(later);
        assertThat(Puppet.constructed).hasValue(constructed + 1);
    }

    @Test
    void aRolledBackChangeLeavesTheAlarmAsItWas() throws InterruptedException {
        Instant due = setAlarm("a", 10);
        node.ask(
                "a",
                cell -> cell.storage.transaction(handle -> {
                    cell.storage.deleteAlarm();
                    handle.rollback();
                    return true;
                }));
        node.time.advance(Duration.ofSeconds(10));
        assertThat(runs.take().info().scheduledTime()).isEqualTo(due);
    }

    @Test
    void anAlarmSetInTheHandlerStandsEvenForTheSameTime() throws InterruptedException {
        onAlarm(cell -> {
            assertThat(cell.storage.getAlarm()).isEmpty();
            if (cell.number("runs") == 0) {
                cell.storage.setAlarm(cell.ctx.clock().instant());
                assertThat(cell.storage.getAlarm()).isPresent();
            }
            cell.storage.put("runs", cell.number("runs") + 1);
        });
        setAlarm("a", 0);
        assertThat(List.of(runs.take(), runs.take()))
                .noneMatch(run -> run.info().isRetry());
        assertThat(number("a", "runs")).isEqualTo(2);
        assertThat(alarmOf("a")).isEmpty();
    }

    @Test
    void aThrowingHandlerIsRetriedSixTimesAcrossCrashesAndThenListed() throws InterruptedException {
        onAlarm(_ -> {
            throw new IllegalStateException("printer on fire");
        });
        Instant due = setAlarm("a", 0);
        assertThat(runs.take().info().retryCount()).isZero();
        for (int retry = 1; retry <= 6; retry++) {
            Duration pause = Duration.ofSeconds(1L << retry);
            assertThat(alarmOf("a")).contains(now().plus(pause));
            node = retry == 3 ? node.crash() : node;
            node.time.advance(pause);
            assertThat(runs.take().info()).isEqualTo(new AlarmInfo(Optional.empty(), due, retry));
        }
        assertThat(alarmOf("a")).isEmpty();
        assertThat(node.<List<FailedAlarm>>ask("a", cell -> cell.storage.failedAlarms()))
                .containsExactly(new FailedAlarm(
                        Optional.empty(), due, now(), "java.lang.IllegalStateException: printer on fire"));
    }

    @Test
    void aSlowHandlerIsNeverOverlappedEvenPastItsBudget() throws InterruptedException {
        onAlarm(this::yieldToTest);
        setAlarm("a", 0);
        runs.take();
        setAlarm("a", 1);
        for (int i = 0; i < 60; i++) {
            node.time.advance(Duration.ofSeconds(10));
            number("a", "n");
        }
        assertThat(runs).isEmpty();
        proceed.complete(true);
        awaitRun();
    }

    @Test
    void aResetBacksOffAndUsesUpNoRetry() {
        onAlarm(cell -> cell.ctx.abort("not now"));
        setAlarm("a", 1);
        List<Run> seen = IntStream.range(0, 9).mapToObj(_ -> awaitRun()).toList();
        assertThat(seen).allMatch(run -> run.info().retryCount() == 0);
        assertThat(Duration.between(seen.get(7).at(), seen.get(8).at()))
                .isGreaterThanOrEqualTo(Duration.ofSeconds(127));
        assertThat(number("another cell", "n")).isZero();
    }

    @Test
    void cellsThatAreStuckHoldUpNoOthersAlarm() {
        for (int i = 0; i < 100; i++) {
            String name = "stuck " + i;
            setAlarm(name, 1);
            var _ = node.start(name, _ -> meetTest());
        }
        setAlarm("a", 2);
        assertThat(awaitRun().cell()).isEqualTo("a");
    }

    @Test
    void namedTimersFireInOrderBesideTheAlarm() throws InterruptedException {
        Instant start = now();
        node.tell("a", cell -> {
            cell.storage.setTimer("tea", start.plusSeconds(3));
            cell.storage.setTimer("egg", start.plusSeconds(1));
            cell.storage.setTimer("never", start.plusSeconds(1));
            cell.storage.setAlarm(start.plusSeconds(2));
            assertThat(cell.storage.deleteTimer("never")).isTrue();
            assertThat(cell.storage.getTimer("tea")).contains(start.plusSeconds(3));
            assertThat(cell.storage.listTimers(ListOptions.all())).containsOnlyKeys("egg", "tea");
        });
        node.time.advance(Duration.ofSeconds(3));
        assertThat(List.of(runs.take(), runs.take(), runs.take()))
                .extracting(run -> run.info().timer().orElse("the alarm"))
                .containsExactly("egg", "the alarm", "tea");
    }

    @Test
    void aTimerSetNoLaterThanATimeOnlyMovesEarlier() {
        Instant soon = now().plusSeconds(10);
        node.tell("a", cell -> {
            cell.storage.setTimerNoLaterThan("tea", soon);
            cell.storage.setTimerNoLaterThan("tea", soon.plusSeconds(1));
            assertThat(cell.storage.getTimer("tea")).contains(soon);
            cell.storage.setTimerNoLaterThan("tea", soon.minusSeconds(1));
            assertThat(cell.storage.getTimer("tea")).contains(soon.minusSeconds(1));
        });
    }

    @Test
    void whatCouldNeverFireIsRefused() {
        node.tell("a", cell -> {
            assertThatIllegalArgumentException().isThrownBy(() -> cell.storage.setAlarm(Instant.EPOCH));
            assertThatIllegalArgumentException().isThrownBy(() -> cell.storage.setAlarm(Instant.MAX));
            assertThatIllegalArgumentException().isThrownBy(() -> cell.storage.setTimer("", now()));
            assertThatIllegalArgumentException().isThrownBy(() -> cell.storage.setTimer("x".repeat(1025), now()));
            cell.storage.setTimer("x".repeat(1024), now().plusSeconds(1));
        });
        Runnable deaf = node.deploy(Map.of("DEAF", Deaf.class))
                .cells("DEAF", Runnable.class)
                .getByName("a");
        assertThatThrownBy(deaf::run).hasMessageContaining("does not override alarm()");
    }

    @Test
    void tenThousandAlarmsOfOneSecondAllFireAndNoneEarly() throws InterruptedException {

        Instant start = now().plusSeconds(5);
        try (var callers = Executors.newFixedThreadPool(32, Thread.ofVirtual().factory())) {
            IntStream.range(0, 10_000)
                    .forEach(i -> callers.execute(() ->
                            node.tell("cell " + i, cell -> cell.storage.setAlarm(start.plusNanos(100_000L * i)))));
        }
        node = node.restart();
        node.time.advance(Duration.ofSeconds(5));
        for (int step = 0; step < 100; step++) {
            node.time.advance(Duration.ofMillis(10));
        }
        Set<String> fired = ConcurrentHashMap.newKeySet();
        while (fired.size() < 10_000) {
            Run run = runs.take();
            assertThat(run.at())
                    .isAfterOrEqualTo(start.plusNanos(
                            100_000L * Integer.parseInt(run.cell().substring(5))));
            assertThat(fired.add(run.cell())).isTrue();
        }
    }

    @Test
    void idleCellsCostNoWork() {
        IntStream.range(0, 300).forEach(i -> setAlarm("cell " + i, 86_400));
        node = node.restart();
        IntStream.range(0, 100).forEach(i -> number("cell " + i, "n"));
        node.time.advance(Duration.ofMinutes(1));
        long diskOperations = node.disk.operations();
        int constructed = Puppet.constructed.get();
        assertThat(node.time.pendingCount()).isLessThan(10);
        node.time.advance(Duration.ofHours(1));
        assertThat(node.disk.operations()).isEqualTo(diskOperations);
        assertThat(Puppet.constructed).hasValue(constructed);
    }

    private Run awaitRun() {
        Eventually.await("the alarm runs", () -> {
            if (runs.isEmpty()) {
                node.time.advance(Duration.ofMillis(500));
            }
            return !runs.isEmpty();
        });
        return runs.remove();
    }

    private void onAlarm(Puppet.Errand handler) {
        Puppet.onAlarm = (cell, info) -> {
            runs.add(new Run(cell.nameInConstructor, info, cell.ctx.clock().instant()));
            handler.perform(cell);
        };
    }

    private Instant setAlarm(String name, long inSeconds) {
        Instant due = now().plusSeconds(inSeconds);
        node.tell(name, cell -> cell.storage.setAlarm(due));
        return due;
    }

    private Optional<Instant> alarmOf(String name) {
        return node.ask(name, cell -> cell.storage.getAlarm());
    }

    private Instant now() {
        return node.time.clock().instant();
    }

    record Deaf(CellContext ctx) implements Cell, Runnable {
        @Override
        public void run() {
            ctx.storage().setAlarm(ctx.clock().instant());
        }
    }
}
