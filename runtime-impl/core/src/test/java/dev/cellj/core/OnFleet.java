package dev.cellj.core;

import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.core.TestFleet.Member;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test two nodes, of which the first owns the cell "a". */
abstract class OnFleet {
    static final Request GET = Request.get("http://cell/");
    static final Request UPGRADE = GET.withHeader("Upgrade", "websocket");

    final CompletableFuture<Boolean> reached = new CompletableFuture<>();
    final CompletableFuture<Boolean> proceed = new CompletableFuture<>();

    TestFleet fleet;
    Member owner;
    Member other;

    @BeforeEach
    final void startFleet(@TempDir Path folder) {
        Puppet.cutStrings();
        fleet = new TestFleet(folder);
        owner = fleet.start(Map.of());
        other = fleet.start(Map.of());
        owner.node.tell("a", cell -> cell.storage.put("n", 0L));
    }

    @AfterEach
    final void stopFleet() {
        proceed.complete(true);
        fleet.close();
    }

    static long increment(Puppet cell) {
        long next = cell.number("n") + 1;
        cell.storage.put("n", next);
        return next;
    }

    final boolean meetTest() {
        reached.complete(true);
        return proceed.join();
    }

    /** Drives the clock through whatever pauses the work makes. */
    final <T> CompletableFuture<T> awaitEnd(CompletableFuture<T> work) {
        owner.node.advanceUntil(Duration.ofMillis(10), work);
        return work;
    }

    final Response fetchFromOther(Request request, Puppet.Script<Response> script) {
        return Puppet.fetch(other.node.env(), "a", request, script);
    }

    final Peer connectFromOther() {
        return new Peer(fetchFromOther(UPGRADE, cell -> Response.upgrade(cell.ctx.acceptWebSocket(cell.request))));
    }
}
