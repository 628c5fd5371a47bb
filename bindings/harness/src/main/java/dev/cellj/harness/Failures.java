package dev.cellj.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Assertions on what CellJ throws. */
public final class Failures {
    private Failures() {}

    /** The call throws that code, with a message that has all of the parts. */
    public static void assertFails(ErrorCode code, ThrowingCallable call, String... parts) {
        assertThatThrownBy(call).isInstanceOfSatisfying(CellJException.class, failure -> {
            assertThat(failure.code()).as(failure::getMessage).isEqualTo(code);
            Stream.of(parts).forEach(part -> assertThat(failure.getMessage()).contains(part));
        });
    }
}
