package dev.cellj.core;

import static dev.cellj.core.TestNode.failureOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cellj.api.Action;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.EventStream;
import dev.cellj.api.Fetcher;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.ServerEvent;
import dev.cellj.api.WebSocket;
import dev.cellj.api.WebSocketListener;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SocketTest extends OnNode {
    private static final Request UPGRADE = Request.get("/").withHeader("Upgrade", "WebSocket");

    private static final WebSocketListener ECHO = new WebSocketListener() {
        @Override
        public void webSocketMessage(WebSocket socket, String message) {
            socket.send("echo " + message);
        }
    };

    record Seat(String user, int number) {}

    @Test
    void aMessageWakesAHibernatingCellWithTagsAndAttachmentIntact() {
        Peer peer = new Peer(Puppet.fetch(node.env(), "a", UPGRADE, cell -> {
            WebSocket socket = cell.ctx.acceptWebSocket(cell.request, "red", "blue", "red");
            socket.serializeAttachment(new Seat("ada", 7));
            return Response.upgrade(socket);
        }));
        Puppet.onMessage = (cell, socket, message) -> socket.send(cell.nameInConstructor
                + cell.ctx.getTags(socket)
                + socket.deserializeAttachment(Seat.class).orElseThrow()
                + cell.ctx.getWebSockets("blue").equals(List.of(socket)));
        node.evict("a");
        int constructed = Puppet.constructed.get();
        peer.say("hello");
        assertThat(peer.hear()).isEqualTo("a[red, blue]Seat[user=ada, number=7]true");
        assertThat(Puppet.constructed).hasValue(constructed + 1);
    }

    @Test
    void messagesKeepTheirOrderBothWays() {
        Peer peer = join("a");
        Puppet.onMessage = (cell, socket, message) -> {
            if (message.hashCode() % 3 == 0) {
                cell.storage.put("last", message);
            }
            socket.send(message);
        };
        IntStream.range(0, 500).forEach(i -> peer.say("" + i));
        IntStream.range(0, 500).forEach(i -> assertThat(peer.hear()).isEqualTo("" + i));
    }

    @Test
    void aFrameWaitsForItsOwnProofButNotForItsHandler() {
        Peer peer = join("a");
        node.holdProofs();
        var call = node.start("a", cell -> {
            cell.ctx.broadcast("before");
            meetTest();
            cell.storage.put("n", 1);
            return cell.ctx.broadcast("after");
        });
        assertThat(peer.hear()).isEqualTo("before");
        proceed.complete(true);
        node.disk.awaitHeldSync();
        assertThat(peer.end.poll()).isNull();
        node.disk.releaseSyncs();
        assertThat(peer.hear()).isEqualTo("after");
        call.join();
    }

    @Test
    void aResetDropsUnprovedFramesAndClosesWith1011() throws InterruptedException {
        Peer peer = join("a");
        assertThatThrownBy(() -> node.tell("a", cell -> {
            cell.storage.put("n", 1);
            cell.ctx.broadcast("n is 1");
            cell.ctx.abort("confidential");
        }));
        assertThat(peer.hear()).isEqualTo("close 1011 The cell was reset");
        peer.end.ended(1011, "", true, null);
        assertThat(Puppet.socketEvents.take()).isEqualTo("close 1011 true");
    }

    @Test
    void aHandlerThatThrowsClosesItsSocketWithAFixedReason() {
        Peer peer = join("a");
        Peer other = join("a");
        Puppet.onMessage = (_, _, _) -> {
            throw new IllegalStateException("confidential");
        };
        peer.say("hello");
        assertThat(peer.hear()).isEqualTo("close 1011 Internal error");
        node.ask("a", cell -> cell.ctx.broadcast("still here"));
        assertThat(other.hear()).isEqualTo("still here");
    }

    @Test
    void theAutomaticAnswerWakesNothing() {
        Peer peer = join("a");
        node.tell("a", cell -> cell.ctx.setWebSocketAutoResponse("ping", "pong"));
        node.evict("a");
        int constructed = Puppet.constructed.get();
        peer.say("ping");
        assertThat(peer.hear()).isEqualTo("pong");
        assertThat(Puppet.constructed).hasValue(constructed);
        node.tell("a", cell -> {
            assertThat(cell.ctx.getWebSocketAutoResponseTimestamp(
                            cell.ctx.getWebSockets().getFirst()))
                    .contains(node.time.clock().instant());
            cell.ctx.setWebSocketAutoResponse();
        });
        Puppet.onMessage = (_, socket, message) -> socket.send("handled " + message);
        peer.say("ping");
        assertThat(peer.hear()).isEqualTo("handled ping");
    }

    @Test
    void theCloseHandlerRunsOnceAndTheSocketLeavesTheList() throws InterruptedException {
        Peer peer = join("a", "red");
        node.evict("a");
        peer.end.ended(1006, "", false, null);
        peer.end.ended(1000, "", true, null);
        assertThat(Puppet.socketEvents.take()).isEqualTo("close 1006 false");
        assertThat(node.<List<WebSocket>>ask("a", cell -> cell.ctx.getWebSockets("red")))
                .isEmpty();
        assertThat(Puppet.socketEvents).isEmpty();
    }

    @Test
    void aClientThatStopsReadingIsCutOffAndHarmsNobodyElse() throws InterruptedException {
        restartWith("MAX_SOCKET_QUEUE_BYTES", 10_000);
        Peer stalled = join("a", "stalled");
        Peer reading = join("a");
        String kilobyte = "x".repeat(1000);
        for (int sent = 1; sent <= 10; sent++) {
            assertThat(node.<Integer>ask("a", cell -> cell.ctx.broadcast(kilobyte)))
                    .isEqualTo(2);
            assertThat(reading.hear()).isEqualTo(kilobyte);
            assertThat(node.<Long>ask(
                            "a",
                            cell -> cell.ctx.getWebSockets("stalled").getFirst().bufferedBytes()))
                    .isEqualTo(1000L * sent);
        }
        assertThat(node.<Integer>ask("a", cell -> cell.ctx.broadcast(kilobyte))).isEqualTo(1);
        assertThat(reading.hear()).isEqualTo(kilobyte);
        stalled.aborted.join();
        assertThat(Puppet.socketEvents.take()).contains("error", "CELLJ_MAX_SOCKET_QUEUE_BYTES");
        assertThat(Puppet.socketEvents.take()).isEqualTo("close 1006 false");
    }

    @Test
    void aBusyCellSlowsASocketRatherThanLosingItsMessages() {
        restartWith("MAX_CELL_REQUESTS", 1);
        Peer peer = join("a");
        Puppet.onMessage = (_, socket, message) -> socket.send(message);
        var busy = node.start("a", this::yieldToTest);
        var said = TestNode.inBackground(() -> {
            peer.say("patient");
            return true;
        });
        assertThat(said).isNotDone();
        proceed.complete(true);
        busy.join();
        node.advanceUntil(Duration.ofMillis(50), said);
        assertThat(peer.hear()).isEqualTo("patient");
    }

    @Test
    void closingFollowsItsRules() {
        Peer closing = join("a", "closing");
        Peer staying = join("a");
        node.tell("a", cell -> {
            WebSocket socket = cell.ctx.getWebSockets("closing").getFirst();
            for (int code : new int[] {999, 1004, 1005, 1006, 1015, 5000}) {
                assertThatIllegalArgumentException().isThrownBy(() -> socket.close(code, ""));
            }
            assertThatIllegalArgumentException().isThrownBy(() -> socket.close(1000, "x".repeat(124)));
            socket.send("last");
            socket.close(4999, "x".repeat(123));
            socket.close(1000, "");
            assertThatIllegalStateException().isThrownBy(() -> socket.send("late"));
            assertThat(cell.ctx.broadcast("to all")).isEqualTo(1);
        });
        assertThat(List.of(closing.hear(), closing.hear())).containsExactly("last", "close 4999 " + "x".repeat(123));
        assertThat(closing.end.poll()).isNull();
        assertThat(staying.hear()).isEqualTo("to all");
    }

    @Test
    void eachLimitHoldsAtItsValueAndNoFurther() {
        String[] tenTags =
                IntStream.range(0, 10).mapToObj(i -> ("" + i).repeat(256)).toArray(String[]::new);
        Peer peer = join("a", tenTags);
        node.tell("a", cell -> {
            String[] eleven = IntStream.range(0, 11).mapToObj(i -> "" + i).toArray(String[]::new);
            assertThatIllegalArgumentException().isThrownBy(() -> cell.ctx.acceptWebSocket(UPGRADE, eleven));
            assertThatIllegalArgumentException().isThrownBy(() -> cell.ctx.acceptWebSocket(UPGRADE, "x".repeat(257)));
            cell.ctx.setWebSocketAutoResponse("x".repeat(2048), "y".repeat(2048));
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> cell.ctx.setWebSocketAutoResponse("", "y".repeat(2049)));
            WebSocket socket = cell.ctx.getWebSockets().getFirst();
            socket.serializeAttachment(new byte[16_381]);
            assertThat(failureOf(() -> socket.serializeAttachment(new byte[16_382])))
                    .isEqualTo(ErrorCode.LIMIT_EXCEEDED);
            assertThat(failureOf(() -> socket.send(new byte[(32 << 20) + 1]))).isEqualTo(ErrorCode.LIMIT_EXCEEDED);
            socket.send(new byte[32 << 20]);
        });
        assertThat(peer.hear()).hasSize(32 << 20);
    }

    @Test
    void aCellHoldsItsLimitOfSockets() {
        var full = node.start("a", cell -> {
            IntStream.range(0, 32_768).forEach(_ -> cell.ctx.acceptWebSocket(UPGRADE));
            assertThat(failureOf(() -> cell.ctx.acceptWebSocket(UPGRADE))).isEqualTo(ErrorCode.LIMIT_EXCEEDED);
            return yieldToTest(cell);
        });
        reached.join();
        node.env().cells("PUPPET", Fetcher.class).delete(node.idOf("a"));
        assertThat(failureOf(full)).isEqualTo(ErrorCode.CELL_RESET);
    }

    @Test
    void aThrowAfterAcceptingFailsTheUpgrade() throws InterruptedException {
        assertThatThrownBy(() -> Puppet.fetch(node.env(), "a", UPGRADE, cell -> {
                    cell.ctx.acceptWebSocket(cell.request);
                    throw new IllegalStateException("changed my mind");
                }))
                .hasMessage("changed my mind");
        assertThat(Puppet.socketEvents.take()).isEqualTo("close 1006 false");
        assertThat(node.<List<WebSocket>>ask("a", cell -> cell.ctx.getWebSockets()))
                .isEmpty();
    }

    @Test
    void anUpgradeThatNeverReachesAClientExpires() throws InterruptedException {
        Response dropped = Puppet.fetch(
                node.env(), "a", UPGRADE, cell -> Response.upgrade(cell.ctx.acceptWebSocket(cell.request)));
        node.time.advance(Duration.ofSeconds(30));
        assertThat(Puppet.socketEvents.take()).isEqualTo("close 1006 false");
        assertThatIllegalStateException().isThrownBy(() -> new Peer(dropped));
    }

    @Test
    void onlyAnUpgradeRequestCanBeAccepted() {
        node.tell(
                "a",
                cell -> assertThat(failureOf(() -> cell.ctx.acceptWebSocket(Request.get("/"))))
                        .isEqualTo(ErrorCode.BAD_REQUEST));
    }

    @Test
    void nothingIsSentFromATransactionOrAnOldInstance() {
        Peer peer = join("a");
        WebSocket old = node.ask("a", cell -> {
            WebSocket socket = cell.ctx.getWebSockets().getFirst();
            Action sending = () -> socket.send("maybe");
            assertThat(failureOf(() -> cell.storage.transaction(sending))).isEqualTo(ErrorCode.IN_TRANSACTION);
            return socket;
        });
        node.evict("a");
        assertThat(failureOf(() -> old.send("from the grave"))).isEqualTo(ErrorCode.CELL_RESET);
        assertThat(peer.end.poll()).isNull();
    }

    @Test
    void anOrdinarySocketKeepsItsCellInMemory() {
        Peer peer = new Peer(Puppet.fetch(node.env(), "a", UPGRADE, cell -> {
            WebSocket socket = cell.ctx.accept(cell.request, ECHO);
            assertThatIllegalArgumentException().isThrownBy(() -> cell.ctx.getTags(socket));
            return Response.upgrade(socket);
        }));
        peer.say("hi");
        assertThat(peer.hear()).isEqualTo("echo hi");
        number("a", "n");
        assertThat(node.admin().evict(node.keyOf("a"))).isFalse();
        peer.end.ended(1000, "", true, null);
        node.evict("a");
    }

    @Test
    void anOutboundSocketOpensBehindTheGateAndTalks() {
        node.holdProofs();
        var call = node.start("a", cell -> {
            cell.storage.put("n", 1);
            return cell.ctx.connect(Request.get("ws://feed.test/"), ECHO);
        });
        node.disk.awaitHeldSync();
        assertThat(node.dialled).isEmpty();
        node.disk.releaseSyncs();
        call.join();
        node.dialled.getFirst().say("tick");
        assertThat(node.dialled.getFirst().hear()).isEqualTo("echo tick");
    }

    @Test
    void oneCellCanOpenASocketToAnother() throws InterruptedException {
        Puppet.onMessage = (_, socket, message) -> socket.send(message + " back");
        CompletableFuture<String> heard = new CompletableFuture<>();
        Request request = Puppet.scripted(Request.get("/"), b -> Response.upgrade(b.ctx.acceptWebSocket(b.request)));
        node.tell(
                "a",
                a -> a.ctx.connect(
                                a.env.cells("PUPPET", Fetcher.class).getByName("b"), request, new WebSocketListener() {
                                    @Override
                                    public void webSocketMessage(WebSocket socket, String message) {
                                        heard.complete(message);
                                        socket.close(4000, "");
                                    }
                                })
                        .send("there and"));
        assertThat(heard.join()).isEqualTo("there and back");
        assertThat(Puppet.socketEvents.take()).isEqualTo("close 4000 true");
    }

    @Test
    void serverSentEventsFlowFromLaterEventsUntilTheClientGoes() throws IOException {
        CompletableFuture<EventStream> opened = new CompletableFuture<>();
        CompletableFuture<Boolean> ended = new CompletableFuture<>();
        Response response = Puppet.fetch(node.env(), "a", Request.get("/"), cell -> {
            opened.complete(cell.ctx.eventStream(() -> ended.complete(true)));
            return opened.join().response();
        });
        InputStream body = response.body().stream();
        node.ask("a", _ -> opened.join().send(ServerEvent.of("two\r\nid: lines").withType("note")));
        String expected = "event: note\ndata: two\ndata: id: lines\n\n";
        assertThat(new String(body.readNBytes(expected.length()), UTF_8)).isEqualTo(expected);

        var heartbeat = TestNode.inBackground(() -> new String(body.readNBytes(3), UTF_8));
        node.time.advance(Duration.ofSeconds(15));
        assertThat(heartbeat.join()).isEqualTo(":\n\n");

        body.close();
        ended.join();
        assertThat(node.<Boolean>ask("a", _ -> opened.join().send("anyone?"))).isFalse();
    }

    @Test
    void anEventStreamThatNobodyReadsExpires() {
        CompletableFuture<Boolean> ended = new CompletableFuture<>();
        Response unread = Puppet.fetch(
                node.env(),
                "a",
                Request.get("/"),
                cell -> cell.ctx.eventStream(() -> ended.complete(true)).response());
        node.time.advance(Duration.ofSeconds(30));
        ended.join();
        node.evict("a");
        assertThatThrownBy(() -> unread.body().text()).hasMessageContaining("expired");
    }

    @Test
    void aCloseThatWasQueuedAtAResetReachesTheNextInstance() throws InterruptedException {
        Peer peer = join("a");
        var aborting = node.start("a", cell -> {
            meetTest();
            cell.ctx.abort("stop");
            return true;
        });
        reached.join();
        peer.end.ended(1000, "", true, null);
        proceed.complete(true);
        assertThat(failureOf(aborting)).isEqualTo(ErrorCode.CELL_RESET);
        assertThat(Puppet.socketEvents.take()).isEqualTo("close 1000 true");
    }

    @Test
    void aClosedEventStreamEndsItsBodyCleanly() {
        Response response = Puppet.fetch(node.env(), "a", Request.get("/"), cell -> {
            EventStream events = cell.ctx.eventStream(() -> {});
            events.send("only");
            events.close();
            return events.response();
        });
        assertThat(response.headers().get("Content-Type")).contains("text/event-stream");
        assertThat(response.body().text()).isEqualTo("data: only\n\n");
    }

    private Peer join(String cell, String... tags) {
        return new Peer(Puppet.fetch(
                node.env(),
                cell,
                UPGRADE,
                puppet -> Response.upgrade(puppet.ctx.acceptWebSocket(puppet.request, tags))));
    }
}
