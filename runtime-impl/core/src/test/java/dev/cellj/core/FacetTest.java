package dev.cellj.core;

import static dev.cellj.core.TestNode.failureOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cellj.api.CellId;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.Facets;
import dev.cellj.api.Request;
import dev.cellj.fixtures.Eventually;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FacetTest extends OnNode {
    @Test
    void eachFacetHasADatabaseOfItsOwnThatSurvivesACrash() {
        node.tell("a", root -> {
            set(facet(root, "x"), 1);
            Puppet.ask(facet(root, "x"), x -> set(facet(x, "x"), 2));
        });
        node = node.crash();
        node.tell("a", root -> {
            assertThat(root.number("n")).isZero();
            assertThat(get(facet(root, "x"))).isEqualTo(1);
            assertThat(get(facet(root, "y"))).isZero();
            assertThat(Puppet.<Long>ask(facet(root, "x"), x -> get(facet(x, "x"))))
                    .isEqualTo(2);
        });
        assertThat(node.<Long>ask("b", root -> get(facet(root, "x")))).isZero();
    }

    @Test
    void startIsAskedOnlyIfTheFacetIsNotRunning() {
        AtomicInteger starts = new AtomicInteger();
        CellId other = node.idOf("other");
        node.tell("a", root -> {
            for (int i = 0; i < 2; i++) {
                Strings stub = root.ctx.facets().get("x", Strings.class, () -> {
                    starts.incrementAndGet();
                    return new Facets.Start(Puppet.class, other);
                });
                assertThat(Puppet.<CellId>ask(stub, x -> x.ctx.id())).isEqualTo(other);
            }
            assertThat(Puppet.<CellId>ask(facet(root, "y"), y -> y.ctx.id())).isEqualTo(root.ctx.id());
        });
        assertThat(starts).hasValue(1);
    }

    @Test
    void aRollbackOfTheRootDoesNotUndoAFacetCall() {
        node.tell("a", root -> {
            root.storage.transaction(handle -> {
                root.storage.put("n", 1);
                set(facet(root, "x"), 1);
                handle.rollback();
                return true;
            });
            assertThat(root.number("n")).isZero();
            assertThat(get(facet(root, "x"))).isEqualTo(1);
        });
    }

    @Test
    void aFacetsEffectsWaitForTheRootsWrites() {
        node.tell(
                "a",
                root -> Puppet.ask(facet(root, "x"), (Puppet.Errand) x -> x.ctx.waitUntil(() -> {
                    yieldToTest(x);
                    x.ctx.fetch(Request.get("http://shop.test/"));
                })));
        reached.join();
        node.holdProofs();
        var write = node.start("a", root -> {
            root.storage.put("n", 1);
            return true;
        });
        node.disk.awaitHeldSync();
        var behind = new CompletableFuture<Boolean>();
        var _ = node.start("a", _ -> behind.complete(true));
        behind.join();
        proceed.complete(true);
        IntStream.range(0, 50).forEach(_ -> number("another cell", "n"));
        assertThat(node.sentOutside).isEmpty();
        node.disk.releaseSyncs();
        write.join();
        Eventually.await("the request has left", () -> node.sentOutside.size() == 1);
    }

    @Test
    void abortKeepsTheDataAndFailsOldStubsWithItsReason() {
        node.tell("a", root -> {
            Strings old = facet(root, "x");
            set(old, 1);
            root.ctx.facets().abort("x", "upgrade");
            assertThatThrownBy(() -> get(old)).hasMessageContaining("upgrade");
            assertThat(get(facet(root, "x"))).isEqualTo(1);
        });
    }

    @Test
    void deleteErasesTheFacetAndItsDescendants() {
        node.tell("a", root -> {
            set(facet(root, "kept"), 1);
            set(facet(root, "x"), 1);
            Puppet.ask(facet(root, "x"), x -> set(facet(x, "child"), 1));
            root.ctx.facets().delete("x");
        });
        node = node.crash();
        node.tell("a", root -> {
            assertThat(get(facet(root, "kept"))).isEqualTo(1);
            assertThat(get(facet(root, "x"))).isZero();
            assertThat(Puppet.<Long>ask(facet(root, "x"), x -> get(facet(x, "child"))))
                    .isZero();
        });
    }

    @Test
    void facetsStopWithTheirRootAndABusyOneKeepsItInMemory() {
        Puppet x = node.ask(
                "a",
                root -> Puppet.ask(facet(root, "x"), running -> {
                    running.ctx.waitUntil(() -> yieldToTest(running));
                    return running;
                }));
        assertThat(node.admin().evict(node.keyOf("a"))).isFalse();
        proceed.complete(true);
        node.evict("a");
        assertThat(failureOf(() -> x.ctx.inTurn(() -> x.storage.put("n", 1)))).isEqualTo(ErrorCode.CELL_RESET);
    }

    @Test
    void aFacetHasNoAlarmAndKeepsToItsLimits() {
        node.tell("a", root -> {
            assertThatThrownBy(() -> Puppet.ask(facet(root, "x"), (Puppet.Errand)
                            x -> x.storage.setAlarm(x.ctx.clock().instant())))
                    .hasMessageContaining("no alarms");
            get(facet(root, "n".repeat(256)));
            assertThatIllegalArgumentException().isThrownBy(() -> facet(root, "n".repeat(257)));
            assertThat(descend(root, 3)).isTrue();
            assertThatThrownBy(() -> descend(root, 4)).hasMessageContaining("3 deep");
        });
        node.tell("b", root -> {
            IntStream.range(0, 256).forEach(i -> facet(root, "" + i));
            assertThat(failureOf(() -> facet(root, "one more"))).isEqualTo(ErrorCode.LIMIT_EXCEEDED);
        });
    }

    private static boolean descend(Puppet from, int levels) {
        return levels == 0 || Puppet.ask(facet(from, "down"), child -> descend(child, levels - 1));
    }

    private static Strings facet(Puppet parent, String name) {
        return parent.ctx.facets().get(name, Strings.class, Puppet.class);
    }

    private static boolean set(Strings stub, long value) {
        return Puppet.ask(stub, cell -> {
            cell.storage.put("n", value);
            return true;
        });
    }

    private static long get(Strings stub) {
        return Puppet.ask(stub, cell -> cell.number("n"));
    }
}
