package dev.cellj.api;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A failure that CellJ reports. Branch on the {@link #code()}; the message is for people. */
public class CellJException extends RuntimeException {
    private final ErrorCode code;

    public CellJException(ErrorCode code, String message) {
        this(code, message, null);
    }

    public CellJException(ErrorCode code, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.code = code;
    }

    public final ErrorCode code() {
        return code;
    }

    @Override
    public final String getMessage() {
        return Objects.requireNonNull(super.getMessage());
    }
}
