package dev.cellj.core;

import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a fresh node. */
abstract class OnNode {
    @TempDir
    Path folder;

    TestNode node;

    /** Completed by a script when it has got as far as the test needs. */
    final CompletableFuture<Boolean> reached = new CompletableFuture<>();

    /** Completed by the test to let a script go on. */
    final CompletableFuture<Boolean> proceed = new CompletableFuture<>();

    @BeforeEach
    final void startNode() {
        Puppet.cutStrings();
        node = new TestNode(folder, Map.of());
    }

    @AfterEach
    final void stopNode() {
        proceed.complete(true);
        node.close();
    }

    final void restartWith(String setting, Object value) {
        node.close();
        node = new TestNode(folder, Map.of(setting, value.toString()));
    }

    /** Gives up the turn until the test lets the script proceed. */
    final boolean yieldToTest(Puppet cell) {
        return cell.ctx.outsideTurn(this::meetTest);
    }

    /** Waits for the test without giving up anything. */
    final boolean meetTest() {
        reached.complete(true);
        return proceed.join();
    }

    final long number(String cell, String key) {
        return node.ask(cell, puppet -> puppet.number(key));
    }
}
