package dev.cellj.core;

import static dev.cellj.core.TestNode.failureOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cellj.api.Action;
import dev.cellj.api.Cell;
import dev.cellj.api.CellContext;
import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.RemoteError;
import dev.cellj.api.Request;
import dev.cellj.fixtures.Eventually;
import dev.cellj.fixtures.ManualTime;
import dev.cellj.fixtures.disk.FakeDisk;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.lease.Lease;
import dev.cellj.spi.lease.Ownership;
import dev.cellj.spi.storage.CellStorage;
import dev.cellj.spi.storage.Durability;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;

class ResetTest extends OnNode {
    private static final AtomicBoolean CONSTRUCTOR_FAILS = new AtomicBoolean();
    private static final AtomicBoolean SLEEPER_HANGS = new AtomicBoolean(true);
    private static final CompletableFuture<Boolean> SLEEPER_STARTED = new CompletableFuture<>();

    @Test
    void aThrowUndoesNothingAndKeepsTheInstance() {
        Puppet before = node.ask("a", cell -> cell);
        assertThatThrownBy(() -> node.tell("a", cell -> {
                    cell.storage.put("n", 1);
                    throw new IllegalStateException("late");
                }))
                .isInstanceOf(RemoteError.class);
        assertThat(number("a", "n")).isEqualTo(1);
        assertThat(node.<Puppet>ask("a", cell -> cell)).isSameAs(before);
    }

    @Test
    void abortUndoesTheOpenTurnAndFailsRunningCallsWithItsReason() {
        Strings stub = node.env().cells("PUPPET", Strings.class).getByName("a");
        Puppet before = Puppet.ask(stub, cell -> {
            cell.storage.put("n", 1);
            return cell;
        });
        var bystander = node.start("a", cell -> {
            reached.complete(true);
            cell.ctx.sleep(Duration.ofMinutes(1));
            return true;
        });
        reached.join();
        assertThatThrownBy(() -> node.tell("a", cell -> {
                    cell.storage.put("n", 2);
                    cell.ctx.abort("out of coffee");
                }))
                .hasMessageContaining("out of coffee");
        assertThat(failureOf(bystander)).isEqualTo(ErrorCode.CELL_RESET);
        assertThat(Puppet.<Puppet>ask(stub, cell -> cell)).isNotSameAs(before);
        assertThat(number("a", "n")).isEqualTo(1);
    }

    @Test
    void theOldInstanceCanNeitherWriteNorSend() {
        CompletableFuture<Boolean> triedEverything = new CompletableFuture<>();
        var call = node.start("a", cell -> {
            for (Runnable attempt : new Runnable[] {
                () -> cell.ctx.abort("stop"),
                () -> cell.storage.put("n", 1),
                () -> cell.sql.exec("CREATE TABLE t (x)"),
                () -> cell.storage.sync(),
                () -> cell.ctx.fetch(Request.get("http://shop.test/")),
                () -> cell.ctx.outsideTurn(() -> node.sentOutside.add(Request.get("/"))),
                () -> cell.ctx.inTurn(() -> cell.storage.put("n", 1)),
                () -> cell.ctx.waitUntil(() -> node.sentOutside.add(Request.get("/"))),
                () -> Puppet.ask(cell.env, "b", _ -> node.sentOutside.add(Request.get("/")))
            }) {
                assertThat(failureOf(attempt)).isEqualTo(ErrorCode.CELL_RESET);
            }
            return triedEverything.complete(true);
        });
        assertThat(failureOf(call)).isEqualTo(ErrorCode.CELL_RESET);
        triedEverything.join();
        assertThat(number("a", "n")).isZero();
        assertThat(node.sentOutside).isEmpty();
    }

    @Test
    void aCallThatWasStillQueuedIsSafeToRetry() {
        var aborting = node.start("a", cell -> {
            meetTest();
            cell.ctx.abort("stop");
            return true;
        });
        reached.join();
        var queued = node.start("a", cell -> cell.number("n"));
        proceed.complete(true);
        assertThat(failureOf(aborting).isRetrySafe()).isFalse();
        assertThat(failureOf(queued).isRetrySafe()).isTrue();
    }

    @Test
    void aThrowInBlockConcurrencyWhileResetsEvenIfCaught() {
        Action failing = () -> {
            throw new IllegalStateException("half made");
        };
        var call = node.start("a", cell -> {
            cell.storage.put("n", 1);
            assertThatThrownBy(() -> cell.ctx.blockConcurrencyWhile(failing)).hasMessage("half made");
            return true;
        });
        assertThat(failureOf(call)).isEqualTo(ErrorCode.CELL_RESET);
        assertThat(number("a", "n")).isZero();
    }

    @Test
    void blockConcurrencyWhileMayTakeThirtySeconds() {
        assertResetsAfter(30, cell -> cell.ctx.blockConcurrencyWhile(() -> yieldToTest(cell)));
    }

    @Test
    void aTransactionMayTakeThirtySeconds() {
        assertResetsAfter(
                30,
                cell -> cell.storage.transaction(() -> {
                    cell.storage.put("n", 1);
                    return meetTest();
                }));
    }

    @Test
    void aTurnThatNeverEndsResetsItsCellAtTheBudget() {
        assertResetsAfter(300, cell -> {
            cell.storage.put("n", 1);
            return meetTest();
        });
    }

    @Test
    void anEndlessQueryIsInterruptedAtTheBudget() {
        assertResetsAfter(300, cell -> {
            reached.complete(true);
            return cell.sql.exec(
                    "WITH RECURSIVE r(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM r) SELECT max(i) FROM r");
        });
    }

    @Test
    void aHandlerThatWaitsPastItsBudgetFailsAlone() {
        Puppet before = node.ask("a", cell -> cell);
        var call = node.start("a", this::yieldToTest);
        reached.join();
        node.time.advance(Duration.ofSeconds(301));
        assertThat(failureOf(call)).isEqualTo(ErrorCode.TIMED_OUT);
        assertThat(node.<Puppet>ask("a", cell -> cell)).isSameAs(before);
    }

    @Test
    void aJavaLockHeldAcrossAWaitIsFoundAndEnded() {
        Object lock = new Object();
        var holder = node.start("a", cell -> {
            synchronized (lock) {
                return yieldToTest(cell);
            }
        });
        reached.join();
        CompletableFuture<Thread> blockedThread = new CompletableFuture<>();
        var blocked = node.start("a", _ -> {
            blockedThread.complete(Thread.currentThread());
            synchronized (lock) {
                return true;
            }
        });
        Eventually.await("it is blocked", () -> blockedThread.join().getState() == Thread.State.BLOCKED);
        proceed.complete(true);
        node.advanceUntil(Duration.ofMillis(100), blocked);
        assertThatThrownBy(holder::join).hasMessageContaining("deadlocked").hasMessageContaining("ctx.lock");
        assertThat(number("a", "n")).isZero();
    }

    @Test
    void aDeferredViolationFailsTheCommit() {
        node.tell("a", cell -> cell.sql.exec("""
                CREATE TABLE parent (id INTEGER PRIMARY KEY);
                CREATE TABLE child (parent REFERENCES parent DEFERRABLE INITIALLY DEFERRED)"""));
        assertThatThrownBy(() -> node.tell("a", cell -> {
                    cell.storage.put("n", 1);
                    cell.sql.exec("INSERT INTO child VALUES (9)");
                }))
                .hasMessageContaining("was reset")
                .hasMessageContaining("FOREIGN KEY");
        assertThat(number("a", "n")).isZero();
    }

    @Test
    void aStatementThatDropsTheTransactionResetsEvenIfCaught() {
        node.tell("a", cell -> cell.sql.exec("CREATE TABLE t (id PRIMARY KEY); INSERT INTO t VALUES (1)"));
        var call = node.start("a", cell -> {
            cell.storage.put("n", 1);
            return failureOf(() -> cell.sql.exec("INSERT OR ROLLBACK INTO t VALUES (1)"));
        });
        assertThat(failureOf(call)).isEqualTo(ErrorCode.CELL_RESET);
        assertThat(number("a", "n")).isZero();
    }

    @Test
    void aFailedConstructorFailsItsCallsAndIsTriedAgain() {
        LongSupplier starts = node.deploy(Map.of("FRAGILE", Fragile.class))
                .cells("FRAGILE", LongSupplier.class)
                .getByName("a");
        CONSTRUCTOR_FAILS.set(true);
        assertThatThrownBy(starts::getAsLong).isInstanceOf(RemoteError.class).hasMessage("not today");
        CONSTRUCTOR_FAILS.set(false);
        assertThat(starts.getAsLong()).isEqualTo(1);
    }

    @Test
    void aConstructorThatNeverEndsIsResetAtTheBudget() {
        LongSupplier sleeper = node.deploy(Map.of("SLEEPER", Sleeper.class))
                .cells("SLEEPER", LongSupplier.class)
                .getByName("a");
        var call = TestNode.inBackground(sleeper::getAsLong);
        SLEEPER_STARTED.join();
        node.time.advance(Duration.ofSeconds(301));
        assertThat(failureOf(call).isRetrySafe()).isTrue();
        SLEEPER_HANGS.set(false);
        assertThat(sleeper.getAsLong()).isEqualTo(1);
    }

    @Test
    void nothingLeavesOnceTheLeaseHasLapsed() {
        AtomicBoolean held = new AtomicBoolean(true);
        node.close();
        node = new TestNode(folder, Map.of(), new FakeDisk(1), new ManualTime(), real -> new Lapsing(real, held));
        number("a", "n");
        held.set(false);
        assertThatThrownBy(() -> number("a", "n"))
                .isInstanceOf(CellJException.class)
                .hasMessageContaining("no longer owns");
    }

    private void assertResetsAfter(int seconds, Puppet.Script<?> script) {
        var call = node.start("a", script);
        reached.join();
        node.time.advance(Duration.ofSeconds(seconds - 1));
        assertThat(call).isNotDone();
        assertThat(number("another cell", "n")).isZero();
        node.time.advance(Duration.ofSeconds(2));
        assertThat(failureOf(call)).isEqualTo(ErrorCode.TIMED_OUT);
        assertThat(number("a", "n")).isZero();
    }

    static final class Fragile implements Cell, LongSupplier {
        private final long starts;

        Fragile(CellContext ctx) {
            starts = ctx.storage().get("starts", Long.class).orElse(0L) + 1;
            ctx.storage().put("starts", starts);
            if (CONSTRUCTOR_FAILS.get()) {
                throw new IllegalStateException("not today");
            }
        }

        @Override
        public long getAsLong() {
            return starts;
        }
    }

    private record Lapsing(Durability real, AtomicBoolean held) implements Durability, Lease {
        @Override
        public Lease lease() {
            return this;
        }

        @Override
        public CellStorage storage() {
            return real.storage();
        }

        @Override
        public Ownership acquire(CellKey cell, Runnable onLost) {
            return real.lease().acquire(cell, onLost);
        }

        @Override
        public boolean isHeld() {
            return held.get();
        }

        @Override
        public void release(CellKey cell) {
            real.lease().release(cell);
        }

        @Override
        public void close() {
            real.close();
        }
    }

    static final class Sleeper implements Cell, LongSupplier {
        Sleeper(CellContext ctx) {
            if (SLEEPER_HANGS.get()) {
                ctx.outsideTurn(() -> {
                    SLEEPER_STARTED.complete(true);
                    ctx.sleep(Duration.ofDays(1));
                });
            }
        }

        @Override
        public long getAsLong() {
            return 1;
        }
    }
}
