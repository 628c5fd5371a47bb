package dev.cellj.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VerdictTest {
    private final CounterLoad writes = new CounterLoad(Route.INCREMENT, Cells.fixed(1), 64);

    @ParameterizedTest
    @ValueSource(longs = {100, 110})
    void writesThatWereUnderWayMayOrMayNotCount(long growth) {
        assertThatCode(() -> writes.verify("CellJ", result(0), growth)).doesNotThrowAnyException();
    }

    @ParameterizedTest
    @ValueSource(longs = {99, 111})
    void aLostOrRepeatedWriteFailsTheRun(long growth) {
        assertThatIOException()
                .isThrownBy(() -> writes.verify("CellJ", result(0), growth))
                .withMessageContaining("grew by " + growth);
    }

    @Test
    void anErrorResponseFailsTheRun() {
        assertThatIOException()
                .isThrownBy(() -> writes.verify("CellJ", result(1), 100))
                .withMessageContaining("1 errors");
    }

    @Test
    void aBatchCountsAllItsRows() {
        assertThatCode(() -> result(0).verifyGrowth("CellJ", 1000, 10)).doesNotThrowAnyException();
        assertThatIOException().isThrownBy(() -> result(0).verifyGrowth("CellJ", 999, 10));
    }

    @Test
    void shortAnswersFailTheRun() {
        assertThatCode(() -> result(0).verifyAnswers("CellJ", 1000)).doesNotThrowAnyException();
        assertThatIOException().isThrownBy(() -> result(0).verifyAnswers("CellJ", 1001));
    }

    @Test
    void aKeyMayLackItsValueOnlyIfNoneOfItsPutsWasAnswered() {
        assertThat(PutLoad.leastKeysWritten(result(0), 1000)).isEqualTo(100);
        assertThat(PutLoad.leastKeysWritten(result(0), 50)).isEqualTo(45);
        assertThat(PutLoad.leastKeysWritten(result(0), 8)).isEqualTo(8);
    }

    @Test
    void aWriteTargetNeedsBothSpeedAndLatency() {
        Target target = Target.speedAndHalfP99(2);
        Sample workerd = new Sample(100, 1, 10, 1);

        assertThat(target.isMet(new Sample(200, 1, 5, 1), workerd)).isTrue();
        assertThat(target.isMet(new Sample(199, 1, 5, 1), workerd)).isFalse();
        assertThat(target.isMet(new Sample(200, 1, 6, 1), workerd)).isFalse();
    }

    @Test
    void eachFigureHasItsOwnMedian() {
        List<Sample> rounds = List.of(new Sample(1, 9, 2, 4), new Sample(2, 1, 9, 5), new Sample(9, 3, 4, 6));

        assertThat(Sample.median(rounds)).isEqualTo(new Sample(2, 3, 4, 5));
        assertThat(Sample.median(rounds.subList(0, 2))).isEqualTo(new Sample(1.5, 5, 5.5, 4.5));
    }

    @Test
    void percentilesAreByNearestRank() {
        assertThat(Latencies.ofNanos(LongStream.rangeClosed(1, 200).map(n -> (201 - n) * 1_000_000)))
                .isEqualTo(new Latencies(100, 198));
    }

    @Test
    void memoryIsASlopeAndMustGrow() throws IOException {
        Footprint few = new Footprint(1000, 100);

        assertThat(new Footprint(2024, 150).kibibytesEachSince(few)).isEqualTo(50);
        assertThatIOException().isThrownBy(() -> new Footprint(2024, 99).kibibytesEachSince(few));
    }

    @Test
    void aFailedScenarioCostsOnlyItsOwnRow() throws InterruptedException {
        Setup unused = new Setup(Contender.cellj(), Contender.cellj(), Path.of(""), 1, Duration.ZERO);
        List<Row> rows = new ArrayList<>();

        boolean allRan = Benchmarks.runAll(List.of(new Named("bad"), new Named("good")), unused, rows::add);

        assertThat(allRan).isFalse();
        assertThat(rows).map(Row::line).containsExactly("| bad | java.io.IOException: no answer |", "good");
    }

    private record Named(String name) implements Scenario {
        @Override
        public Row run(Setup setup) throws IOException {
            if (name.equals("bad")) {
                throw new IOException("no\nanswer");
            }
            return new Row("header", name);
        }
    }

    private static Wrk.Result result(int errors) {
        return new Wrk.Result(110, 100, errors, 100_000, 100, 1, 1);
    }
}
