package dev.cellj.fleet.sim;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimulationTest {
    private static final int MUTANT_SEEDS = 500;
    private static final int REPLAYED_SEEDS = 20;

    @Test
    @Timeout(value = 2, unit = TimeUnit.HOURS) // There may be any number of seeds.
    void noSeedBreaksAGuarantee() {
        Seeds seeds = new Seeds();
        seeds.runConfigured(Mutant.NONE);

        assertThat(seeds.failures).isEmpty();
    }

    @Test
    void theSeedsReachEveryKindOfEvent() {
        Coverage coverage = runFirst(100).coverage;

        assertThat(Coverage.Event.values()).allMatch(event -> coverage.of(event) > 0);
    }

    @ParameterizedTest
    @CsvSource({
        "NO_OWNERSHIP_READ, 0, write was lost|returned twice",
        "NO_SEAL, 0, write was lost|returned twice",
        "NO_SEAL, 1, write was lost|returned twice",
        "NO_EPOCH_STEP, 0, Two writers",
        "NO_EPOCH_STEP, 1, Two writers"
    })
    void aBrokenProtocolIsCaught(Mutant mutant, int firstSeed, String violation) {
        Pattern expected = Pattern.compile(violation);
        Optional<String> failure = LongStream.iterate(firstSeed, seed -> seed + 2)
                .limit(MUTANT_SEEDS)
                .mapToObj(seed -> new Seeds().run(seed, mutant, /* traced= */ false))
                .flatMap(Optional::stream)
                .filter(expected.asPredicate())
                .findFirst();

        assertThat(failure).get().asString().contains("scripts/simulate -Dfirst.seed=", "-Dmutant=" + mutant);
    }

    @Test
    void aSeedGivesTheSameTraceTwice() {
        Seeds.silenceNodes();
        for (int seed = 0; seed < REPLAYED_SEEDS; seed++) {
            assertThat(traceOf(seed)).isEqualTo(traceOf(seed)).isNotEqualTo(traceOf(seed + 2));
        }
    }

    @Test
    void aSeedGivesTheSameTraceInAnotherJvm() throws IOException {
        Process other = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--add-opens=java.base/java.lang=ALL-UNNAMED",
                        "-XX:TieredStopAtLevel=1",
                        "-Dseeds=" + REPLAYED_SEEDS,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Seeds.class.getName())
                .redirectErrorStream(true)
                .start();
        try (InputStream output = other.getInputStream()) {
            assertThat(new String(output.readAllBytes(), UTF_8))
                    .contains("0 failed, digest %016x".formatted(runFirst(REPLAYED_SEEDS).digest));
        } finally {
            other.destroy();
        }
    }

    private static Seeds runFirst(int count) {
        Seeds seeds = new Seeds();
        for (int seed = 0; seed < count; seed++) {
            assertThat(seeds.run(seed, Mutant.NONE, /* traced= */ false)).isEmpty();
        }
        return seeds;
    }

    private static List<String> traceOf(long seed) {
        List<String> lines = new ArrayList<>();
        new Simulation(seed, Mutant.NONE, lines::add).run();
        return lines;
    }
}
