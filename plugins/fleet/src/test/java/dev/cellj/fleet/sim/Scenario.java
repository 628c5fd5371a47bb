package dev.cellj.fleet.sim;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.spi.CellKey;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;

/** A fleet in which only what a test says goes wrong. A test's script runs on a simulated thread, and may block. */
abstract class Scenario {
    static final CellKey CELL = new CellKey("C:a");

    private static final int PATIENCE_TERMS = 10;

    final World world;

    Scenario(String proof) {
        Seeds.silenceNodes();
        world = new World(new Scheduler(1, null), proof, Mutant.NONE);
    }

    interface Script {
        void run() throws IOException;
    }

    void run(Script script) {
        world.run(() -> {
            script.run();
            return world;
        });
    }

    Machine startMachine() {
        return start(world.addMachine());
    }

    /** Returns once the other nodes have had time to notice. */
    Machine start(Machine machine) {
        machine.start();
        assertThat(world.await(PATIENCE_TERMS, machine::isServing)).isTrue();
        world.sleep(World.TERM / 2);
        return machine;
    }

    /** Empty if no answer comes. */
    Optional<Request.Answer> call(Machine machine, Request.Kind kind, CellKey key) {
        Request request = world.history.begin(kind, key);
        machine.core().orElseThrow().submit(request);
        world.await(PATIENCE_TERMS, request.answer()::isDone);
        return Optional.ofNullable(request.answer().getNow(null));
    }

    /** The count afterwards. */
    int increment(Machine machine, CellKey key) {
        return call(machine, Request.Kind.INCREMENT, key)
                .orElseThrow()
                .contents()
                .writes()
                .size();
    }

    /** Does the work on a thread of the machine's process, and gives its outcome once it has one. */
    <T> CompletableFuture<T> on(Machine machine, Callable<T> work) {
        CompletableFuture<T> outcome = new CompletableFuture<>();
        machine.process().spawn("test", () -> {
            try {
                outcome.complete(work.call());
            } catch (Exception e) {
                outcome.completeExceptionally(e);
            }
        });
        assertThat(world.await(PATIENCE_TERMS, outcome::isDone)).isTrue();
        return outcome;
    }

    String text(String key) {
        return new String(world.bucket.get(key).orElseThrow().content(), UTF_8);
    }
}
