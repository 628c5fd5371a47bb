package dev.cellj.core.call;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.RemoteError;
import dev.cellj.api.Response;
import dev.cellj.values.Parcel;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** How a callee's code ended. Failures of the runtime are no replies: they are thrown. */
public sealed interface Reply {
    /** The answer to a fetch. */
    record Responded(Response response) implements Reply {}

    /** A method's result. */
    record Returned(Parcel value) implements Reply {}

    /**
     * An exception as plain text, which keeps none of the callee's classes alive.
     *
     * @param typeNames its class, then the superclasses that are more specific than {@code Exception}
     */
    record Threw(List<String> typeNames, String message, List<StackTraceElement> stack) implements Reply {
        private static final List<Class<?>> GENERAL =
                List.of(RuntimeException.class, Exception.class, Error.class, Throwable.class);

        /** Describes the exception; or throws it, if it only passes on that the client's request is bad. */
        public static Threw of(Throwable thrown) {
            if (thrown instanceof CellJException coded
                    && (coded.code() == ErrorCode.BAD_REQUEST || coded.code() == ErrorCode.BODY_TOO_LARGE)) {
                throw new CellJException(coded.code(), coded.getMessage());
            }
            List<String> names = new ArrayList<>();
            names.add(
                    thrown instanceof RemoteError passed
                            ? passed.typeName()
                            : thrown.getClass().getName());
            for (Class<?> type = thrown.getClass().getSuperclass();
                    Throwable.class.isAssignableFrom(type) && !GENERAL.contains(type);
                    type = type.getSuperclass()) {
                names.add(type.getName());
            }
            return new Threw(names, Objects.toString(thrown.getMessage(), ""), List.of(thrown.getStackTrace()));
        }

        /** The error for a caller that declares nothing, with the callee's stack on top of this thread's. */
        public RemoteError toError() {
            RemoteError error = new RemoteError(typeNames.getFirst(), message);
            error.setStackTrace(Stream.concat(stack.stream(), Stream.of(error.getStackTrace()))
                    .toArray(StackTraceElement[]::new));
            return error;
        }
    }
}
