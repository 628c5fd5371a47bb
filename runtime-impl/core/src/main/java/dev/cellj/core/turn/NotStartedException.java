package dev.cellj.core.turn;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import org.jspecify.annotations.Nullable;

/** A call did not start, for a reason that is this node's and may pass. In a fleet it is held and sent again. */
public final class NotStartedException extends CellJException {
    public NotStartedException(String message) {
        this(message, null);
    }

    public NotStartedException(String message, @Nullable Throwable cause) {
        super(ErrorCode.UNAVAILABLE, message, cause);
    }
}
