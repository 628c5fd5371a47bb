package dev.cellj.core;

import static dev.cellj.core.TestNode.failureOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cellj.api.Body;
import dev.cellj.api.Cell;
import dev.cellj.api.CellContext;
import dev.cellj.api.Env;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.ExecutionContext;
import dev.cellj.api.Fetcher;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.WebSocketListener;
import dev.cellj.api.Worker;
import dev.cellj.fixtures.Eventually;
import dev.cellj.spi.binding.WorkerFiles;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SwapTest extends OnNode {
    private static final Request UPGRADE = Request.get("/").withHeader("Upgrade", "websocket");
    private static volatile boolean spinning;

    private final Set<Integer> stopped = ConcurrentHashMap.newKeySet();

    record App(Env env) implements Worker {
        App {
            if (env.get("VERSION", Integer.class) < 0) {
                throw new IllegalStateException("broken build");
            }
        }

        @Override
        public Response fetch(Request request, Env env, ExecutionContext ctx) {
            switch (request.path()) {
                case "/slow" -> ctx.sleep(Duration.ofSeconds(10));
                case "/stream" -> {
                    return Response.of(Body.streaming(out -> out.write(1)));
                }
                case "/spin" -> {
                    while (spinning) {
                        Thread.onSpinWait();
                    }
                }
                case "/count" -> {
                    return Response.text(""
                            + env.cells("TALLY", LongSupplier.class)
                                    .getByName("a")
                                    .getAsLong());
                }
                default -> {}
            }
            return Response.text("v" + env.get("VERSION", Integer.class));
        }
    }

    static class Tally implements Cell, LongSupplier {
        private final CellContext ctx;

        Tally(CellContext ctx) {
            this.ctx = ctx;
        }

        @Override
        public long getAsLong() {
            long next = ctx.storage().get("n", Long.class).orElse(0L) + 1;
            ctx.storage().put("n", next);
            return next;
        }
    }

    static final class Renamed extends Tally {
        Renamed(CellContext ctx) {
            super(ctx);
        }
    }

    @Test
    void aRunningRequestEndsOnTheOldCodeWhichThenStops() {
        Fetcher app = deploy(1);
        var slow = TestNode.inBackground(() -> get(app, "/slow"));
        deploy(2);
        assertThat(get(app, "/")).isEqualTo("v2");
        assertThat(stopped).isEmpty();
        node.advanceUntil(Duration.ofMillis(500), slow);
        assertThat(slow.join()).isEqualTo("v1");
        Eventually.await("the old version has stopped", () -> stopped.equals(Set.of(1)));
    }

    @Test
    void aVersionThatFailsToStartLeavesTheOldOneServing() {
        Fetcher app = deploy(1);
        Puppet before = node.ask("a", cell -> cell);
        assertThatThrownBy(() -> deploy(-1)).hasMessageContaining("broken build");
        assertThat(get(app, "/")).isEqualTo("v1");
        assertThat(node.<Puppet>ask("a", cell -> cell)).isSameAs(before);
        Eventually.await("the failed version has stopped", () -> stopped.equals(Set.of(-1)));
    }

    @Test
    void swapsUnderLoadFailNoCallAndLoseNoWrite() {
        Fetcher app = deploy(0);
        AtomicBoolean swapping = new AtomicBoolean(true);
        AtomicLong acknowledged = new AtomicLong();
        var callers = IntStream.range(0, 16)
                .mapToObj(_ -> TestNode.inBackground(() -> {
                    while (swapping.get()) {
                        get(app, "/count");
                        acknowledged.incrementAndGet();
                    }
                    return true;
                }))
                .toList();
        for (int version = 1; version <= 100; version++) {
            int old = version - 1;
            deploy(version);
            Eventually.await("version " + old + " has stopped", () -> stopped.contains(old));
        }
        swapping.set(false);
        callers.forEach(CompletableFuture::join);
        assertThat(get(app, "/count")).isEqualTo("" + (acknowledged.get() + 1));
    }

    @Test
    void aCellSwitchesOnceQuietAndKeepsItsHibernatableSockets() {
        deploy(1);
        Peer peer = new Peer(Puppet.fetch(
                node.env(), "a", UPGRADE, cell -> Response.upgrade(cell.ctx.acceptWebSocket(cell.request))));
        Puppet.onMessage = (cell, socket, _) -> socket.send("v" + cell.env.get("VERSION", Integer.class));
        var waiting = node.start("a", this::yieldToTest);
        reached.join();
        deploy(2);
        peer.say("which?");
        assertThat(peer.hear()).isEqualTo("v1");
        proceed.complete(true);
        waiting.join();
        Eventually.await("the old version has stopped", () -> {
            node.time.advance(Duration.ofMillis(100));
            return stopped.contains(1);
        });
        peer.say("which?");
        assertThat(peer.hear()).isEqualTo("v2");
    }

    @Test
    void aCellThatNeverFallsQuietIsSwitchedAfterAMinute() {
        deploy(1);
        Peer hibernatable = new Peer(Puppet.fetch(
                node.env(), "a", UPGRADE, cell -> Response.upgrade(cell.ctx.acceptWebSocket(cell.request))));
        Peer ordinary = new Peer(Puppet.fetch(
                node.env(),
                "a",
                UPGRADE,
                cell -> Response.upgrade(cell.ctx.accept(cell.request, new WebSocketListener() {}))));
        Puppet.onMessage = (cell, socket, _) -> socket.send("v" + cell.env.get("VERSION", Integer.class));
        deploy(2);
        node.time.advance(Duration.ofSeconds(59));
        assertThat(ordinary.end.poll()).isNull();
        node.time.advance(Duration.ofSeconds(1));
        assertThat(ordinary.hear()).startsWith("close 1012");
        hibernatable.say("which?");
        assertThat(hibernatable.hear()).isEqualTo("v2");
    }

    @Test
    void aStreamedResponseThatIsNeverSentDoesNotKeepItsVersion() {
        deploy(1).fetch(Request.get("/stream"));
        deploy(2);
        Eventually.await("the old version has stopped", () -> {
            System.gc();
            return stopped.contains(1);
        });
    }

    @Test
    void aRenamedClassKeepsItsCells() {
        Fetcher app = deploy(1);
        assertThat(get(app, "/count")).isEqualTo("1");
        deploy(2, Renamed.class, Map.of("Renamed", "Tally"));
        assertThat(get(app, "/count")).isEqualTo("2");
    }

    @Test
    void aRemovedWorkerStopsAndItsDataStays() {
        Fetcher app = deploy(1);
        get(app, "/count");
        node.runtime().undeploy("counter");
        assertThat(failureOf(() -> get(app, "/"))).isEqualTo(ErrorCode.UNAVAILABLE);
        Eventually.await("it has stopped", () -> stopped.contains(1));
        assertThat(get(deploy(2), "/count")).isEqualTo("2");
    }

    @Test
    void aHandlerThatSpinsFailsAtItsBudget() {
        Fetcher app = deploy(1);
        spinning = true;
        try {
            var spin = TestNode.inBackground(() -> get(app, "/spin"));
            node.time.advance(Duration.ofSeconds(301));
            assertThat(failureOf(spin)).isEqualTo(ErrorCode.TIMED_OUT);
        } finally {
            spinning = false;
        }
    }

    private Fetcher deploy(int version) {
        return deploy(version, Tally.class, Map.of());
    }

    private Fetcher deploy(int version, Class<? extends Cell> tally, Map<String, String> storedAs) {
        return node.deploy(new WorkerDefinition(
                "counter",
                App.class.getClassLoader(),
                WorkerFiles.NONE,
                App.class,
                Map.of("PUPPET", Puppet.class, "TALLY", tally),
                storedAs,
                Map.of(),
                Map.of("VERSION", version),
                List.of(),
                List.of(),
                () -> stopped.add(version)));
    }

    private static String get(Fetcher app, String path) {
        return app.fetch(Request.get(path)).body().text();
    }
}
