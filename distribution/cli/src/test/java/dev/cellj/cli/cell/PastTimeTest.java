package dev.cellj.cli.cell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cellj.api.CellJException;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PastTimeTest {
    private static final Instant NOW = Instant.parse("2027-01-02T12:00:00Z");

    @ParameterizedTest
    @CsvSource({"15m, 2027-01-02T11:45:00Z", "1d, 2027-01-01T12:00:00Z", "2027-01-02T12:30+01:00, 2027-01-02T11:30:00Z"
    })
    void readsAgesAndTimesWithAnOffset(String text, Instant expected) {
        assertThat(PastTime.parse(text, NOW)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"2027-01-02T11:00:00", "2027-01-02", "15", "-5m", "999999999d", "2027-01-02T12:00:01Z"})
    void refusesWhatIsAmbiguousOrNotInThePast(String text) {
        assertThatThrownBy(() -> PastTime.parse(text, NOW))
                .isInstanceOf(CellJException.class)
                .hasMessageContaining("--at");
    }
}
