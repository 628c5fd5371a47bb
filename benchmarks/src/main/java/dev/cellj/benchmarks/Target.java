package dev.cellj.benchmarks;

import java.util.Locale;
import java.util.OptionalDouble;

/** What CellJ should reach, in multiples of its rival's figures. */
record Target(int leastSpeed, OptionalDouble greatestP99) {
    static Target speed(int leastSpeed) {
        return new Target(leastSpeed, OptionalDouble.empty());
    }

    static Target speedAndHalfP99(int leastSpeed) {
        return new Target(leastSpeed, OptionalDouble.of(0.5));
    }

    boolean isMet(Sample cellj, Sample rival) {
        return cellj.perSecond() >= leastSpeed * rival.perSecond()
                && (greatestP99.isEmpty() || cellj.p99Millis() <= greatestP99.getAsDouble() * rival.p99Millis());
    }

    @Override
    public String toString() {
        return greatestP99.isEmpty()
                ? leastSpeed + "x"
                : String.format(Locale.ROOT, "%dx, p99 %.1fx", leastSpeed, greatestP99.getAsDouble());
    }
}
