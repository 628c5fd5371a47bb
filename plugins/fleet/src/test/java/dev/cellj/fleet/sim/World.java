package dev.cellj.fleet.sim;

import dev.cellj.spi.json.InstalledJson;
import dev.cellj.values.Values;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;

/** All that the nodes of one run share. It starts with no machine, and nothing going wrong. */
final class World {
    static final long TERM_MILLIS = 1000;
    static final long TERM = Duration.ofMillis(TERM_MILLIS).toNanos();

    static {
        InstalledJson.install(new Values().json());
    }

    final Scheduler scheduler;
    final Mutant mutant;
    /** The name of the durability. */
    final String proof;

    final Bucket bucket = new Bucket();
    final Coverage coverage = new Coverage();
    final History history;
    final List<Machine> machines = new ArrayList<>();
    final Map<String, NetworkLink> listeners = new TreeMap<>();
    /** Of every node. */
    final Map<String, String> settings = new HashMap<>();
    /** Nodes' writes of their own records that have not taken effect, and may never. */
    final List<byte[]> recordsOnTheirWay = new ArrayList<>();

    /** The share of store requests that go wrong. */
    double storeTrouble;
    /** The fates of the next store requests whose verb and key start so. */
    final Queue<Map.Entry<String, BucketLink.Fate>> scripted = new ArrayDeque<>();

    long storeLatencyLimit = TERM / 100;
    long requests;
    private int lateEvents;

    World(Scheduler scheduler, String proof, Mutant mutant) {
        this.scheduler = scheduler;
        this.proof = proof;
        this.mutant = mutant;
        this.history = new History(scheduler);
        settings.put("TTL_MS", Long.toString(TERM_MILLIS));
        settings.put("PLACEMENT_WEIGHT", "1");
    }

    void script(String request, BucketLink.Fate fate, int times) {
        scripted.addAll(Collections.nCopies(times, Map.entry(request, fate)));
    }

    Machine addMachine() {
        machines.add(new Machine(this, "n" + machines.size()));
        return machines.getLast();
    }

    /** Runs the script, and then ends every process. */
    void run(Callable<?> script) {
        try {
            scheduler.run(script);
        } finally {
            machines.forEach(machine -> machine.process().kill());
        }
    }

    long upToTerms(double terms) {
        return scheduler.random.nextLong((long) (terms * TERM));
    }

    long storeLatency() {
        return scheduler.random.nextLong(storeLatencyLimit);
    }

    long networkLatency() {
        return scheduler.random.nextLong(TERM / 1000);
    }

    /** Schedules the end or the aftermath of a fault. */
    void later(long nanos, Runnable event) {
        lateEvents++;
        scheduler.after(nanos, scheduler.world, () -> {
            lateEvents--;
            event.run();
        });
    }

    boolean hasLateEvents() {
        return lateEvents > 0;
    }

    /** Blocks the script. */
    void sleep(long nanos) {
        scheduler.world.sleep(nanos);
    }

    /** Blocks the script until the condition holds, and says whether it did so within that many terms. */
    boolean await(int terms, BooleanSupplier condition) {
        long deadline = scheduler.now() + terms * TERM;
        while (!condition.getAsBoolean()) {
            if (scheduler.now() > deadline) {
                return false;
            }
            sleep(TERM / 10);
        }
        return true;
    }
}
