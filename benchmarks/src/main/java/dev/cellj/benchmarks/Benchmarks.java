package dev.cellj.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** The harness. It runs in the {@code benchmarks} folder, and prints results to stdout and progress to stderr. */
@Command(
        name = "benchmarks/run",
        description = "Runs the same counter on CellJ and on workerd, and prints a Markdown table.",
        showDefaultValues = true)
final class Benchmarks implements Callable<Integer> {
    private static final Path DATA = Path.of("target/data");
    /** Two, because a JVM that has just been busy goes on compiling in the pause between them. */
    private static final int WARM_UP_ROUNDS = 2;

    private final Path workerdProgram = Path.of(System.getProperty("workerd"));

    @Parameters(
            paramLabel = "SCENARIO",
            description = "All of them, if none is named.",
            showDefaultValue = CommandLine.Help.Visibility.NEVER)
    List<String> chosen = new ArrayList<>();

    @Option(names = "--seconds", description = "The length of a round.")
    int seconds = 10;

    @Option(names = "--rounds", description = "Measured rounds for each server and scenario.")
    int rounds = 3;

    @Option(names = "--help", usageHelp = true, description = "Shows this help.")
    boolean help;

    static void main(String[] arguments) {
        Runtime.getRuntime()
                .addShutdownHook(new Thread(
                        () -> ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly)));
        System.exit(new CommandLine(new Benchmarks()).execute(arguments));
    }

    @Override
    public Integer call() throws InterruptedException {
        if (seconds < 1 || rounds < 1) {
            System.err.println("error: --seconds and --rounds must be at least 1.");
            return CommandLine.ExitCode.USAGE;
        }
        try {
            Files.createDirectories(DATA);
            List<Comparison> results = new ArrayList<>();
            for (Scenario scenario : chosen.isEmpty()
                    ? Scenario.ALL
                    : chosen.stream().map(this::scenarioNamed).toList()) {
                results.add(compare(scenario));
            }
            print(results);
            return CommandLine.ExitCode.OK;
        } catch (IOException e) {
            System.err.println("error: " + e.getMessage());
            return CommandLine.ExitCode.SOFTWARE;
        }
    }

    private Scenario scenarioNamed(String name) {
        return Scenario.ALL.stream()
                .filter(scenario -> scenario.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new ParameterException(
                        new CommandLine(this),
                        "'%s' is none of %s."
                                .formatted(
                                        name,
                                        Scenario.ALL.stream()
                                                .map(Scenario::name)
                                                .toList())));
    }

    private Comparison compare(Scenario scenario) throws IOException, InterruptedException {
        try (Server cellj = Server.start(Contender.cellj(), DATA);
                Server workerd = Server.start(Contender.workerd(workerdProgram), DATA)) {
            List<Sample> celljRounds = new ArrayList<>();
            List<Sample> workerdRounds = new ArrayList<>();
            for (int round = 0; round < WARM_UP_ROUNDS + rounds; round++) {
                workerd.awaitQuiet();
                celljRounds.add(measure(scenario, cellj, round));
                cellj.awaitQuiet();
                workerdRounds.add(measure(scenario, workerd, round));
            }
            return new Comparison(scenario, medianAfterWarmUp(celljRounds), medianAfterWarmUp(workerdRounds));
        }
    }

    private static Sample medianAfterWarmUp(List<Sample> samples) {
        return Sample.median(samples.subList(WARM_UP_ROUNDS, samples.size()));
    }

    private Sample measure(Scenario scenario, Server server, int round) throws IOException, InterruptedException {
        Sample sample = scenario.load().run(server, round, Duration.ofSeconds(seconds));
        System.err.printf(
                Locale.ROOT,
                "%-18s  %-8s  %-7s  %,9.0f req/s  p99 %8.2f ms%n",
                scenario.name(),
                round < WARM_UP_ROUNDS ? "warm-up" : "round " + (round - WARM_UP_ROUNDS + 1),
                server.name(),
                sample.perSecond(),
                sample.p99Millis());
        return sample;
    }

    private void print(List<Comparison> results) throws IOException, InterruptedException {
        System.out.println(Comparison.MARKDOWN_HEADER);
        results.forEach(result -> System.out.println(result.markdownRow()));
        System.out.printf(
                "%nPairs are CellJ / workerd. Medians of %d rounds of %d s.%n%s, %s.%n",
                rounds,
                seconds,
                Machine.describe(DATA),
                Programs.output(workerdProgram.toString(), "--version")
                        .lines()
                        .findFirst()
                        .orElseThrow());
    }
}
