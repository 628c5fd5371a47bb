package dev.cellj.api.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

final class Failures {
    private Failures() {}

    static void assertFails(ErrorCode code, String message, ThrowingCallable call) {
        assertThatExceptionOfType(CellJException.class)
                .isThrownBy(call)
                .withMessageContaining(message)
                .satisfies(e -> assertThat(e.code()).isEqualTo(code));
    }
}
