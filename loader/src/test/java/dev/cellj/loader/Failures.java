package dev.cellj.loader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import org.assertj.core.api.AbstractStringAssert;
import org.junit.jupiter.api.function.Executable;

public final class Failures {
    private Failures() {}

    /** Checks that the code fails in that way, and goes on to its message. */
    public static AbstractStringAssert<?> assertFails(ErrorCode code, Executable failing) {
        CellJException failure = assertThrows(CellJException.class, failing);
        assertThat(failure.code()).as(failure.getMessage()).isEqualTo(code);
        return assertThat(failure.getMessage());
    }
}
