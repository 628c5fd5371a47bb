package dev.cellj.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A load that the servers take in turns, and how CellJ should compare with its rival under it. */
record Race(String name, Match match, Load load, Target target) implements Scenario {
    /** Two, because a JVM that has just been busy goes on compiling in the pause between them. */
    private static final int WARM_UP_ROUNDS = 2;

    @Override
    public Row run(Setup setup) throws IOException, InterruptedException {
        try (Server cellj = Server.start(match.cellj(setup), setup.data());
                Server rival = Server.start(match.rival(setup), setup.data())) {
            List<Sample> celljRounds = new ArrayList<>();
            List<Sample> rivalRounds = new ArrayList<>();
            for (int round = 0; round < WARM_UP_ROUNDS + setup.rounds(); round++) {
                rival.awaitQuiet();
                celljRounds.add(measure(setup, cellj, round));
                cellj.awaitQuiet();
                rivalRounds.add(measure(setup, rival, round));
            }
            return row(rival.name(), medianAfterWarmUp(celljRounds), medianAfterWarmUp(rivalRounds));
        }
    }

    private static Sample medianAfterWarmUp(List<Sample> samples) {
        return Sample.median(samples.subList(WARM_UP_ROUNDS, samples.size()));
    }

    private Sample measure(Setup setup, Server server, int round) throws IOException, InterruptedException {
        Sample sample = load.run(server, round, setup.roundLength());
        System.err.printf(
                Locale.ROOT,
                "%-18s  %-8s  %-9s  %,9.0f a second  p99 %8.2f ms%n",
                name,
                round < WARM_UP_ROUNDS ? "warm-up" : "round " + (round - WARM_UP_ROUNDS + 1),
                server.name(),
                sample.perSecond(),
                sample.p99Millis());
        return sample;
    }

    private Row row(String rivalName, Sample cellj, Sample rival) {
        return new Row(
                """
                | Scenario | CellJ a second | %s a second | Ratio | Target | Met | p50 ms | p99 ms | RSS MiB |
                |---|--:|--:|--:|---|---|--:|--:|--:|""".formatted(rivalName),
                String.format(
                        Locale.ROOT,
                        "| %s | %,.0f | %,.0f | %.2fx | %s | %s | %.2f / %.2f | %.2f / %.2f | %,.0f / %,.0f |",
                        name,
                        cellj.perSecond(),
                        rival.perSecond(),
                        cellj.perSecond() / rival.perSecond(),
                        target,
                        target.isMet(cellj, rival) ? "yes" : "no",
                        cellj.p50Millis(),
                        rival.p50Millis(),
                        cellj.p99Millis(),
                        rival.p99Millis(),
                        cellj.residentMebibytes(),
                        rival.residentMebibytes()));
    }
}
