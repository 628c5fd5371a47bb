package dev.cellj.values;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** The types and the assertion that several tests use. */
final class Samples {
    private Samples() {}

    static void assertFails(ThrowingCallable call, ErrorCode code, String... phrases) {
        assertThatExceptionOfType(CellJException.class)
                .isThrownBy(call)
                .matches(e -> e.code() == code, "has code " + code)
                .withMessageContainingAll(phrases);
    }

    record Point(int x, int y) {}

    record Order(String id, List<Point> stops, Map<String, Long> totals, Optional<String> note) {}

    record Box<T>(T content) {}

    enum Size {
        SMALL,
        LARGE {
            @Override
            public String toString() {
                return "large";
            }
        }
    }

    sealed interface Figure permits Circle, Polygon, Blank {}

    sealed interface Polygon extends Figure permits Square, Group {}

    record Circle(double radius) implements Figure {}

    record Square(int side) implements Polygon {}

    record Group(String type, List<Figure> parts) implements Polygon {}

    enum Blank implements Figure {
        NOTHING
    }
}
