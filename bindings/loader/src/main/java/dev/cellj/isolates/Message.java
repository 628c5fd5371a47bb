package dev.cellj.isolates;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.RemoteError;
import dev.cellj.api.loader.CompileException.Diagnostic;
import dev.cellj.api.loader.Limits;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * All that passes between a host and its guest. The host opens an exchange with a {@link Job}. The guest may then make
 * {@link Subrequest}s, one at a time, each of which gets a {@link Result}, and it ends with {@link Finished}.
 *
 * <p>Constructors check sizes. So an honest guest fails before it sends too much, and the host, which constructs each
 * message anew as it reads a frame, refuses what a dishonest one sends.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
sealed interface Message {
    /** A message, and the exchange that it belongs to. */
    record Frame(long exchange, Message message) {}

    /** What a host asks for. */
    sealed interface Job extends Message {}

    record Compile(String source) implements Job {}

    /** The first job of an isolate. Values are in CBOR. */
    record Load(Classes classes, Map<String, byte[]> values, Set<String> stubs) implements Job {}

    record Invoke(Optional<String> entrypoint, byte[] props, Limits limits, Call call) implements Job {}

    /** A call to a stub of the env or, with no name, to the network. */
    record Subrequest(Optional<String> stub, Call call) implements Message {}

    /** Answers a subrequest past the limit: the invocation must end. */
    record Stop(String why) implements Message {}

    record Finished(Result result, List<String> logs) implements Message {
        static final int LOG_LIMIT_CHARS = 256 << 10;

        public Finished {
            Objects.requireNonNull(result);
            if (logs.stream().mapToLong(line -> line.length() + 1L).sum() > LOG_LIMIT_CHARS) {
                throw new IllegalArgumentException("The logs are over " + LOG_LIMIT_CHARS + " characters");
            }
        }
    }

    /** A call in either direction. */
    sealed interface Call {}

    /** Headers are names and values in turn. */
    record Fetch(String method, String url, List<String> headers, byte[] body) implements Call {
        public Fetch {
            Payloads.checkSize((long) method.length() + url.length());
            Payloads.checkHeaders(headers);
            Payloads.checkSize(body.length);
        }
    }

    record Rpc(String method, List<byte[]> arguments) implements Call {
        public Rpc {
            Payloads.checkSize(method.length());
            Payloads.checkValues(arguments);
        }
    }

    /** How a job or a subrequest ended. */
    sealed interface Result extends Message {
        /** This result as the kind that is due. Throws if it is a failure, or of another kind. */
        default <T extends Result> T expect(Class<T> kind) {
            if (this instanceof Failed failed) {
                throw failed.toException();
            }
            if (!kind.isInstance(this)) {
                throw new CellJException(ErrorCode.ISOLATE_FAILED, "An isolate gave the wrong kind of answer.");
            }
            return kind.cast(this);
        }
    }

    /** Class files by binary name, or else errors. */
    record Compiled(Map<String, byte[]> classes, List<Diagnostic> errors) implements Result {}

    record Ready() implements Result {}

    record Responded(int status, List<String> headers, byte[] body) implements Result {
        public Responded {
            Payloads.checkHeaders(headers);
            Payloads.checkSize(body.length);
        }
    }

    record Returned(byte[] value) implements Result {
        public Returned {
            Payloads.checkValues(List.of(value));
        }
    }

    record Failed(ErrorCode code, String typeName, String message) implements Result {
        private static final int MESSAGE_LIMIT_CHARS = 16 << 10;

        public Failed {
            Objects.requireNonNull(code);
            typeName = shorten(typeName);
            message = shorten(message);
        }

        Failed(ErrorCode code, String message) {
            this(code, CellJException.class.getName(), message);
        }

        /** A cause's stack and message stay behind. */
        static Failed of(Throwable thrown) {
            String message = Objects.requireNonNullElse(thrown.getMessage(), "");
            return switch (thrown) {
                case StackOverflowError _ ->
                    new Failed(ErrorCode.LIMIT_EXCEEDED, "The loaded code recurses too deeply.");
                case OutOfMemoryError _ -> new Failed(ErrorCode.LIMIT_EXCEEDED, "The loaded code ran out of memory.");
                case RemoteError remote -> new Failed(remote.code(), remote.typeName(), message);
                case CellJException known -> new Failed(known.code(), message);
                default -> new Failed(ErrorCode.REMOTE_ERROR, thrown.getClass().getName(), message);
            };
        }

        private static String shorten(String text) {
            return text.substring(0, Math.min(text.length(), MESSAGE_LIMIT_CHARS));
        }

        CellJException toException() {
            return code == ErrorCode.REMOTE_ERROR
                    ? new RemoteError(typeName, message)
                    : new CellJException(code, message);
        }
    }
}
