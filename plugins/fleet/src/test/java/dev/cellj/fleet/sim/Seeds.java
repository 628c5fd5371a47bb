package dev.cellj.fleet.sim;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;

/** Runs a range of seeds, which the properties {@code first.seed} and {@code seeds} give. */
public final class Seeds {
    private static final int FAILURES_SHOWN = 20;
    private static final int SEEDS_PER_REPORT = 10_000;
    /** Held here, or it would be collected with its level. */
    private static final Logger NODES_LOG = Logger.getLogger("dev.cellj");

    final Coverage coverage = new Coverage();
    final List<String> failures = new ArrayList<>();
    /** Sums up every run's trace. */
    long digest;

    /** With {@code -Dtrace} it prints every event, and {@code -Dmutant} breaks the protocol. */
    public static void main(String[] args) {
        Seeds seeds = new Seeds();
        seeds.runConfigured(Mutant.valueOf(System.getProperty("mutant", "NONE")));
        System.exit(seeds.failures.isEmpty() ? 0 : 1);
    }

    static void silenceNodes() {
        NODES_LOG.setUseParentHandlers(false);
        NODES_LOG.setLevel(Level.OFF);
    }

    void runConfigured(Mutant mutant) {
        long first = Long.getLong("first.seed", 0);
        long count = Long.getLong("seeds", 1000);
        long began = System.nanoTime();
        for (long done = 1; done <= count && failures.size() < FAILURES_SHOWN; done++) {
            run(first + done - 1, mutant, System.getProperty("trace") != null).ifPresent(System.out::println);
            if (done % SEEDS_PER_REPORT == 0 || done == count) {
                System.out.printf(
                        Locale.ROOT,
                        "%d seeds from %d in %.1f s: %d failed, digest %016x, %s%n",
                        done,
                        first,
                        (System.nanoTime() - began) / 1e9,
                        failures.size(),
                        digest,
                        coverage);
            }
        }
    }

    /** Gives the failure, if there is one. */
    Optional<String> run(long seed, Mutant mutant, boolean traced) {
        silenceNodes();
        Handler printer = new Printer();
        if (traced) {
            NODES_LOG.setLevel(Level.ALL);
            NODES_LOG.addHandler(printer);
        }
        try {
            World world = undisturbed(() -> new Simulation(seed, mutant, traced ? System.out::println : null).run());
            coverage.add(world.coverage);
            digest = digest * 31 + world.scheduler.digest();
            return Optional.empty();
        } catch (AssertionError | RuntimeException e) {
            if (traced) {
                e.printStackTrace(System.out);
            }
            failures.add("Seed %d: %s%n  Replay it with: scripts/simulate -Dfirst.seed=%d -Dseeds=1 -Dtrace%s"
                    .formatted(seed, e.getMessage(), seed, mutant == Mutant.NONE ? "" : " -Dmutant=" + mutant));
            return Optional.of(failures.getLast());
        } finally {
            NODES_LOG.removeHandler(printer);
        }
    }

    /** On rare occasions one of the JDK's own threads gets in the way. A wait on real time in the fleet's code does so again. */
    private static World undisturbed(Supplier<World> run) {
        try {
            return run.get();
        } catch (Scheduler.Disturbance _) {
            return run.get();
        }
    }

    private static final class Printer extends Handler {
        @Override
        public void publish(LogRecord record) {
            System.out.println("           " + record.getLevel() + " " + new SimpleFormatter().formatMessage(record)
                    + (record.getThrown() == null ? "" : " " + record.getThrown()));
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    }
}
