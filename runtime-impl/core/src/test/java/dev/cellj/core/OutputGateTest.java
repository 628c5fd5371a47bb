package dev.cellj.core;

import static dev.cellj.core.TestNode.failureOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cellj.api.Body;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OutputGateTest extends OnNode {
    private final List<Object> seenOutside = new CopyOnWriteArrayList<>();

    @Test
    void aReplyWaitsUntilTheWriteIsDurable() {
        var reply = writeAndThen(_ -> {});
        assertThat(reply).isNotDone();
        node.disk.releaseSyncs();
        reply.join();
    }

    @Test
    void anErrorWaitsToo() {
        var reply = writeAndThen(_ -> {
            throw new IllegalStateException("after the write");
        });
        assertThat(reply).isNotDone();
        node.disk.releaseSyncs();
        assertThat(failureOf(reply)).isEqualTo(ErrorCode.REMOTE_ERROR);
        assertThat(number("a", "n")).isEqualTo(1);
    }

    @Test
    void aReadWaitsForTheWritesThatItSawWhileLaterTurnsRun() {
        var write = writeAndThen(_ -> {});
        var read = node.start("a", cell -> cell.number("n"));
        awaitQueuedTurns();
        assertThat(read).isNotDone();
        assertThat(number("another cell", "n")).isZero();
        node.disk.releaseSyncs();
        assertThat(read.join()).isEqualTo(1);
        write.join();
    }

    @Test
    void aFetchLeavesOnlyOnceTheWriteIsDurable() {
        var reply = writeAndThen(cell -> cell.ctx.fetch(Request.get("http://shop.test/charge")));
        assertThat(node.sentOutside).isEmpty();
        node.disk.releaseSyncs();
        reply.join();
        assertThat(node.sentOutside).hasSize(1);
    }

    @Test
    void foreignWorkStartsOnlyOnceTheWriteIsDurable() {
        assertHeldBack(cell -> cell.ctx.outsideTurn(() -> seenOutside.add("charged")));
    }

    @Test
    void aStubCallLeavesOnlyOnceTheWriteIsDurable() {
        assertHeldBack(cell -> Puppet.ask(cell.env, "b", _ -> seenOutside.add("called")));
    }

    @Test
    void aLibrarysThreadCannotSendPastAnOpenTurn() {
        node.tell("a", cell -> {
            cell.storage.put("n", 1);
            for (Runnable sending : new Runnable[] {
                () -> cell.ctx.fetch(Request.get("http://shop.test/")),
                () -> Puppet.ask(cell.env, "b", _ -> seenOutside.add("called"))
            }) {
                assertThat(CompletableFuture.supplyAsync(() -> failureOf(sending))
                                .join())
                        .isEqualTo(ErrorCode.OFF_TURN);
            }
        });
        assertThat(seenOutside).isEmpty();
        assertThat(node.sentOutside).isEmpty();
    }

    @Test
    void heldCallsStartInTheOrderMade() {
        var first = writeAndThen(_ -> {});
        var calls = IntStream.range(0, 30)
                .mapToObj(i -> node.start("a", cell -> {
                    cell.storage.put("n", i);
                    return Puppet.ask(cell.env, "b", _ -> seenOutside.add(i));
                }))
                .toList();
        node.disk.releaseSyncs();
        first.join();
        calls.forEach(CompletableFuture::join);
        assertThat(seenOutside).isEqualTo(IntStream.range(0, 30).boxed().toList());
    }

    @Test
    void aBodyChunkWaitsForTheWritesBeforeIt() throws IOException {
        node.holdProofs();
        Response response = Puppet.fetch(
                node.env(),
                "a",
                Request.get("/"),
                cell -> Response.of(Body.streaming(out -> {
                    out.write('1');
                    yieldToTest(cell);
                    cell.storage.put("n", 1);
                    out.write('2');
                })));
        InputStream body = response.body().stream();
        assertThat(body.read()).isEqualTo('1');
        proceed.complete(true);
        node.disk.awaitHeldSync();
        awaitQueuedTurns();
        assertThat(body.available()).isZero();
        node.disk.releaseSyncs();
        assertThat(new String(body.readAllBytes(), UTF_8)).isEqualTo("2");
    }

    @Test
    void syncReturnsOnceDurableAndAdmitsNobody() {
        node.holdProofs();
        var syncing = node.start("a", cell -> {
            cell.storage.put("n", 1);
            cell.storage.sync();
            return seenOutside.add("synced");
        });
        node.disk.awaitHeldSync();
        var other = node.start("a", _ -> seenOutside.add("other"));
        assertThat(seenOutside).isEmpty();
        node.disk.releaseSyncs();
        CompletableFuture.allOf(syncing, other).join();
        assertThat(seenOutside).containsExactly("synced", "other");
    }

    @Test
    void aLateProofResetsTheCellAndDropsItsOutput() {
        var reply = writeAndThen(cell -> cell.ctx.fetch(Request.get("http://shop.test/charge")));
        node.time.advance(Duration.ofMillis(9_400));
        assertThat(reply).isNotDone();
        node.time.advance(Duration.ofMillis(1_200));
        assertThat(failureOf(reply)).isEqualTo(ErrorCode.NOT_DURABLE);
        node.disk.releaseSyncs();
        assertThat(number("a", "n")).isBetween(0L, 1L);
        assertThat(node.sentOutside).isEmpty();
    }

    @Test
    void aBodyThatIsCutByAResetIsBrokenNotShort() {
        Response response = Puppet.fetch(
                node.env(),
                "a",
                Request.get("/"),
                cell -> Response.of(Body.streaming(out -> {
                    out.write('1');
                    cell.ctx.abort("enough");
                })));
        assertThatThrownBy(() -> response.body().text()).hasMessageContaining("enough");
    }

    private void assertHeldBack(Puppet.Errand leaving) {
        var reply = writeAndThen(leaving);
        number("b", "n");
        assertThat(seenOutside).isEmpty();
        node.disk.releaseSyncs();
        reply.join();
        assertThat(seenOutside).hasSize(1);
    }

    /** Returns once the write's turn is over, with its proof held back. */
    private CompletableFuture<Object> writeAndThen(Puppet.Errand rest) {
        node.holdProofs();
        var reply = node.start("a", cell -> {
            cell.storage.put("n", 1);
            return rest.run(cell);
        });
        node.disk.awaitHeldSync();
        awaitQueuedTurns();
        return reply;
    }

    private void awaitQueuedTurns() {
        CompletableFuture<Boolean> ran = new CompletableFuture<>();
        var _ = node.start("a", _ -> ran.complete(true));
        ran.join();
    }
}
