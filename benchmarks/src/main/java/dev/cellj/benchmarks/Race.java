package dev.cellj.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A load that the servers take in turns, and how CellJ should compare with workerd under it. */
record Race(String name, Load load, Target target) implements Scenario {
    /** Two, because a JVM that has just been busy goes on compiling in the pause between them. */
    private static final int WARM_UP_ROUNDS = 2;

    private static final String HEADER = """
            | Scenario | CellJ a second | workerd a second | Ratio | Target | Met | p50 ms | p99 ms | RSS MiB |
            |---|--:|--:|--:|---|---|--:|--:|--:|""";

    @Override
    public Row run(Setup setup) throws IOException, InterruptedException {
        try (Server cellj = Server.start(setup.cellj(), setup.data());
                Server workerd = Server.start(setup.workerd(), setup.data())) {
            List<Sample> celljRounds = new ArrayList<>();
            List<Sample> workerdRounds = new ArrayList<>();
            for (int round = 0; round < WARM_UP_ROUNDS + setup.rounds(); round++) {
                workerd.awaitQuiet();
                celljRounds.add(measure(setup, cellj, round));
                cellj.awaitQuiet();
                workerdRounds.add(measure(setup, workerd, round));
            }
            return row(medianAfterWarmUp(celljRounds), medianAfterWarmUp(workerdRounds));
        }
    }

    private static Sample medianAfterWarmUp(List<Sample> samples) {
        return Sample.median(samples.subList(WARM_UP_ROUNDS, samples.size()));
    }

    private Sample measure(Setup setup, Server server, int round) throws IOException, InterruptedException {
        Sample sample = load.run(server, round, setup.roundLength());
        System.err.printf(
                Locale.ROOT,
                "%-18s  %-8s  %-7s  %,9.0f a second  p99 %8.2f ms%n",
                name,
                round < WARM_UP_ROUNDS ? "warm-up" : "round " + (round - WARM_UP_ROUNDS + 1),
                server.name(),
                sample.perSecond(),
                sample.p99Millis());
        return sample;
    }

    private Row row(Sample cellj, Sample workerd) {
        return new Row(
                HEADER,
                String.format(
                        Locale.ROOT,
                        "| %s | %,.0f | %,.0f | %.2fx | %s | %s | %.2f / %.2f | %.2f / %.2f | %,.0f / %,.0f |",
                        name,
                        cellj.perSecond(),
                        workerd.perSecond(),
                        cellj.perSecond() / workerd.perSecond(),
                        target,
                        target.isMet(cellj, workerd) ? "yes" : "no",
                        cellj.p50Millis(),
                        workerd.p50Millis(),
                        cellj.p99Millis(),
                        workerd.p99Millis(),
                        cellj.residentMebibytes(),
                        workerd.residentMebibytes()));
    }
}
