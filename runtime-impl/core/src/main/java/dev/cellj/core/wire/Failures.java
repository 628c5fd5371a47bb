package dev.cellj.core.wire;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.RemoteError;
import java.util.List;
import java.util.Objects;

/** Exceptions between nodes. A coded one keeps its code, and any other arrives as a {@link RemoteError}. */
public final class Failures {
    private Failures() {}

    public static Outgoing write(Outgoing out, Throwable failure) {
        ErrorCode code = failure instanceof CellJException coded ? coded.code() : ErrorCode.REMOTE_ERROR;
        String type = failure instanceof RemoteError passed
                ? passed.typeName()
                : failure.getClass().getName();
        out.text(code.name()).text(type).text(Objects.toString(failure.getMessage(), ""));
        return writeStack(out, List.of(failure.getStackTrace()));
    }

    public static CellJException read(Incoming in) {
        ErrorCode code = ErrorCode.valueOf(in.text());
        String type = in.text();
        String message = in.text();
        CellJException failure =
                code == ErrorCode.REMOTE_ERROR ? new RemoteError(type, message) : new CellJException(code, message);
        failure.setStackTrace(readStack(in).toArray(StackTraceElement[]::new));
        return failure;
    }

    public static Outgoing writeStack(Outgoing out, List<StackTraceElement> stack) {
        return out.list(
                stack,
                frame -> out.text(frame.getClassName())
                        .text(frame.getMethodName())
                        .text(Objects.toString(frame.getFileName(), ""))
                        .integer(frame.getLineNumber()));
    }

    public static List<StackTraceElement> readStack(Incoming in) {
        return in.list(() -> {
            String type = in.text();
            String method = in.text();
            String file = in.text();
            return new StackTraceElement(type, method, file.isEmpty() ? null : file, in.integer());
        });
    }
}
