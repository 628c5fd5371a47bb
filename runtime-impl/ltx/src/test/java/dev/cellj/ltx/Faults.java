package dev.cellj.ltx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Assertions on refusals. */
public final class Faults {
    private Faults() {}

    public static void assertCorrupt(ThrowingCallable call, String... words) {
        assertRefused(ErrorCode.CORRUPT_DATA, call, words);
    }

    public static void assertRefused(ErrorCode code, ThrowingCallable call, String... words) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        CellJException.class, e -> assertThat(e.code()).isEqualTo(code))
                .hasMessageContainingAll(words);
    }
}
