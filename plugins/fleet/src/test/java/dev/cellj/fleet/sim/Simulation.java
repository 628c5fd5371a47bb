package dev.cellj.fleet.sim;

import dev.cellj.spi.CellKey;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One seed's run: a fleet starts, serves clients while things go wrong, and must then recover. */
final class Simulation {
    private static final List<CellKey> CELLS = List.of(new CellKey("C:a"), new CellKey("C:b"), new CellKey("C:c"));
    private static final CellKey FACET = CELLS.getFirst().facet("f");

    private final World world;
    private final Scheduler scheduler;
    private final List<CellKey> cells;
    private final List<CellKey> keys;
    private boolean calling = true;

    /** Even seeds use the bucket proof, and odd ones the fleet proof. */
    Simulation(long seed, Mutant mutant, @Nullable Consumer<String> tracer) {
        scheduler = new Scheduler(seed, tracer);
        world = new World(scheduler, seed % 2 == 0 ? "bucket" : "fleet", mutant);
        cells = CELLS.subList(0, scheduler.random.nextInt(1, CELLS.size() + 1));
        keys = scheduler.chance(0.4)
                ? Stream.concat(cells.stream(), Stream.of(FACET)).toList()
                : cells;
        vary("LOG_FOLD_MS", 5, 100, 700, 60_000);
        vary("LOG_FOLD_BYTES", 2_000, 1 << 20, 1 << 20);
        vary("LOG_COMPACT_FILES", 2, 3, 8);
        vary("LOG_LARGE_COMMIT_BYTES", 2048);
        vary("LOG_WAIT_MS", 500, 3_000);
        vary("RECOVERY_WAIT_MS", 500, 3_000);
        vary("HISTORY_DAYS", 0, 0, 7);
        vary("FOLLOWERS", 1, 2);
        vary("REBALANCE_INTERVAL_MS", 0, 300, 1_000);
        world.storeLatencyLimit = World.TERM / scheduler.pick(List.of(500, 100, 40));
        for (int i = scheduler.pick(List.of(1, 2, 2, 2, 3, 3, 3, 4)); i > 0; i--) {
            world.addMachine().settings.put("PLACEMENT_WEIGHT", scheduler.chance(0.2) ? "0" : "1");
        }
        scheduler.comment(() -> world.proof + " proof, " + new TreeMap<>(world.settings));
    }

    /** Throws {@link AssertionError} if a checker fails. */
    World run() {
        world.run(() -> {
            world.machines.forEach(Machine::start);
            world.await(1, () -> world.machines.stream().anyMatch(Machine::isServing));
            Faults faults = new Faults(world);
            call();
            for (int left = scheduler.random.nextInt(1, 6); left > 0; left--) {
                world.sleep(world.upToTerms(scheduler.chance(0.3) ? 0.05 : 1));
                scheduler.awaitSteps(scheduler.random.nextInt(1, 60));
                faults.injectOne();
            }
            world.sleep(world.upToTerms(0.5));
            // Some runs leave the aftermath to the fleet alone, so that no request helps it along.
            calling = scheduler.chance(0.7);
            faults.stop();
            world.sleep(calling ? World.TERM / 5 : 0);
            calling = false;
            new Progress(world, keys).check();
            return world;
        });
        return world;
    }

    private void vary(String setting, Integer... values) {
        world.settings.put(setting, scheduler.pick(List.of(values)).toString());
    }

    /** Sends requests in bursts, and waits for no answer. */
    private void call() {
        if (!calling) {
            return;
        }
        Request.Kind kind = kind();
        Request request = world.history.begin(kind, scheduler.pick(kind == Request.Kind.SET_ALARM ? cells : keys));
        Machine machine = scheduler.pick(world.machines);
        scheduler.trace(machine.process(), "is sent", request.toString());
        machine.core().ifPresent(core -> core.submit(request));
        scheduler.after(world.upToTerms(scheduler.chance(0.5) ? 0.01 : 0.35), scheduler.world, this::call);
    }

    private Request.Kind kind() {
        int percent = scheduler.random.nextInt(100);
        if (percent < 50) {
            return Request.Kind.INCREMENT;
        }
        if (percent < 72) {
            return Request.Kind.READ;
        }
        if (percent < 85) {
            return Request.Kind.EVICT;
        }
        return percent < 92
                ? Request.Kind.SET_ALARM
                : percent < 97 ? Request.Kind.LARGE_INCREMENT : Request.Kind.DELETE;
    }
}
