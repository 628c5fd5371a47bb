package dev.cellj.isolates;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.loader.CompileException;
import dev.cellj.isolates.Message.Compile;
import dev.cellj.isolates.Message.Compiled;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Compiles one source at a time. A few lines can keep javac busy for hours, or fill its heap, so it runs in a process
 * of its own, which stays warm until that happens. No loaded code ever runs there.
 */
final class SourceCompiler {
    private static final int SOURCE_LIMIT_CHARS = 1 << 20;
    private static final int QUEUE_LIMIT = 64;
    private static final Duration DEADLINE = Duration.ofSeconds(20);

    private final Isolates isolates;
    private final Semaphore places = new Semaphore(QUEUE_LIMIT);
    private @Nullable Link process;

    SourceCompiler(Isolates isolates) {
        this.isolates = isolates;
    }

    /** Class files by binary name. */
    Map<String, byte[]> compile(String source) {
        if (source.length() > SOURCE_LIMIT_CHARS) {
            throw new CellJException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The source has %d characters, and the limit is %d. Load a JAR."
                            .formatted(source.length(), SOURCE_LIMIT_CHARS));
        }
        if (!places.tryAcquire()) {
            throw new CellJException(
                    ErrorCode.OVERLOADED, QUEUE_LIMIT + " sources are waiting to be compiled. Try later.");
        }
        try {
            Compiled compiled = run(new Compile(source));
            if (!compiled.errors().isEmpty()) {
                throw new CompileException(compiled.errors());
            }
            return compiled.classes();
        } finally {
            places.release();
        }
    }

    private synchronized Compiled run(Compile job) {
        if (process == null || process.hasEnded()) {
            process = isolates.startProcess();
        }
        return process.run(job, DEADLINE, Link.Answerer.NONE).result().expect(Compiled.class);
    }
}
