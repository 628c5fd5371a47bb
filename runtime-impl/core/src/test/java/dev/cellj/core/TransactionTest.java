package dev.cellj.core;

import static dev.cellj.core.TestNode.failureOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cellj.api.Action;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.Request;
import dev.cellj.api.Transaction;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class TransactionTest extends OnNode {
    @Test
    void aTurnIsAllOrNothingAcrossACrash() {
        var call = node.start("a", cell -> {
            cell.storage.put("first turn", 1);
            cell.ctx.outsideTurn(() -> {});
            cell.storage.put("second turn", 1);
            return meetTest();
        });
        reached.join();
        node = node.crash();
        assertThat(call).isCompletedExceptionally();
        assertThat(number("a", "first turn")).isEqualTo(1);
        assertThat(number("a", "second turn")).isZero();
    }

    @Test
    void aThrowUndoesTheTransactionAloneAndPassesThrough() {
        IOException failure = new IOException("no");
        node.tell("a", cell -> {
            cell.sql.exec("CREATE TABLE earlier (x)");
            Action failing = () -> {
                cell.sql.exec("CREATE TABLE later (x); INSERT INTO earlier VALUES (1)");
                cell.storage.put("n", 1);
                throw failure;
            };
            assertThatThrownBy(() -> cell.storage.transaction(failing)).isSameAs(failure);
            assertThat(cell.sql.exec("SELECT name FROM sqlite_schema").toList(String.class))
                    .containsExactly("earlier");
            assertThat(cell.sql.exec("SELECT count(*) FROM earlier").one().getLong(0))
                    .isZero();
            assertThat(cell.number("n")).isZero();
        });
    }

    @Test
    void anInnerRollbackUndoesItselfAndAnOuterOneAll() {
        node.tell(
                "a",
                cell -> cell.storage.transaction(outer -> {
                    cell.storage.put("outer", 1);
                    cell.storage.transaction(() -> cell.storage.put("kept", 1));
                    cell.storage.transaction(inner -> {
                        cell.storage.put("undone", 1);
                        assertThatIllegalStateException().isThrownBy(outer::rollback);
                        inner.rollback();
                        inner.rollback();
                        return assertThatIllegalStateException().isThrownBy(() -> cell.storage.put("late", 1));
                    });
                    assertThat(List.of(cell.number("outer"), cell.number("kept"), cell.number("undone")))
                            .containsExactly(1L, 1L, 0L);
                    outer.rollback();
                    return true;
                }));
        assertThat(number("a", "kept")).isZero();
    }

    @Test
    void aCommittedTransactionCannotBeRolledBack() {
        node.tell("a", cell -> {
            Transaction finished = cell.storage.transaction(handle -> handle);
            assertThatIllegalStateException().isThrownBy(finished::rollback);
        });
    }

    @Test
    void noOtherTurnRunsWhileATransactionSleeps() {
        var sleeper = node.start(
                "a",
                cell -> cell.storage.transaction(handle -> {
                    cell.storage.put("n", 1);
                    reached.complete(true);
                    cell.ctx.sleep(Duration.ofSeconds(1));
                    handle.rollback();
                    return true;
                }));
        reached.join();
        var reader = node.start("a", cell -> cell.number("n"));
        node.advanceUntil(Duration.ofMillis(20), sleeper);
        assertThat(reader.join()).isZero();
    }

    @Test
    void anAllowanceLengthensOneTransactionAlone() {
        node.tell("a", cell -> cell.storage.put("n", 1));
        var allowed = node.start(
                "a",
                cell -> cell.storage.transaction(handle -> {
                    handle.allow(Duration.ofMinutes(2));
                    return meetTest();
                }));
        reached.join();
        node.time.advance(Duration.ofMinutes(1));
        proceed.complete(true);
        assertThat(allowed.join()).isTrue();

        var next = node.start(
                "a",
                cell -> cell.storage.transaction(_ -> {
                    cell.ctx.sleep(Duration.ofMinutes(1));
                    return true;
                }));
        node.advanceUntil(Duration.ofSeconds(1), next);
        assertThatThrownBy(next::join).hasMessageContaining("took over 30 s");
    }

    @Test
    void nothingLeavesFromInsideATransaction() {
        node.tell(
                "a",
                cell -> cell.storage.transaction(() -> {
                    for (Runnable refused : new Runnable[] {
                        cell.storage::sync,
                        cell.storage::deleteAll,
                        () -> cell.ctx.fetch(Request.get("http://shop.test/")),
                        () -> cell.ctx.outsideTurn(() -> {}),
                        () -> cell.ctx.async(() -> 1).join(),
                        () -> Puppet.ask(cell.env, "b", _ -> node.sentOutside.add(Request.get("/")))
                    }) {
                        assertThat(failureOf(refused)).isEqualTo(ErrorCode.IN_TRANSACTION);
                    }
                }));
        assertThat(node.sentOutside).isEmpty();
    }

    @Test
    void aBegunTransactionEndsByItsHandleOrElseWithItsEvent() {
        node.tell("a", cell -> {
            try (Transaction kept = cell.storage.beginTransaction()) {
                cell.storage.put("committed", 1);
                kept.commit();
            }
            try (var _ = cell.storage.beginTransaction()) {
                cell.storage.put("closed", 1);
            }
            cell.storage.put("between", 1);
            cell.storage.beginTransaction();
            cell.storage.put("forgotten", 1);
            cell.storage.beginTransaction();
        });
        assertThat(List.of("committed", "closed", "between", "forgotten"))
                .extracting(key -> number("a", key))
                .containsExactly(1L, 0L, 1L, 0L);
    }
}
