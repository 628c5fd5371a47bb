package dev.cellj.isolates;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.isolates.Message.Failed;
import dev.cellj.isolates.Message.Finished;
import dev.cellj.isolates.Message.Invoke;
import dev.cellj.isolates.Message.Result;
import dev.cellj.isolates.Message.Stop;
import dev.cellj.isolates.Message.Subrequest;
import dev.cellj.sandbox.Meter;
import dev.cellj.spi.BodySource;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One call into loaded code, on one thread. All of that code runs under the meter: initializers, constructors, the
 * accessors of what it returns, the producer of its body, and the message of what it throws.
 */
final class Invocation {
    private static final ScopedValue<Invocation> CURRENT = ScopedValue.newInstance();

    private final Invoke job;
    private final Consumer<Message> host;
    private final Meter meter;
    /** Holds at most an answer and a stop. */
    private final BlockingQueue<Message> answers = new LinkedBlockingQueue<>();

    private final StringBuilder output = new StringBuilder();

    Invocation(Invoke job, Consumer<Message> host) {
        this.job = job;
        this.host = host;
        meter = new Meter(job.limits().cpu(), job.limits().memoryBytes());
        meter.onOutput(this::log);
    }

    /** The one that this thread runs. So an env or a stub that is kept in a field counts against its current user. */
    static Invocation current() {
        return CURRENT.get();
    }

    byte[] props() {
        return job.props();
    }

    Result run(Program program) throws Exception {
        return ScopedValue.where(CURRENT, this)
                .where(BodySource.Produced.OPENER, Http::produceNow)
                .call(() -> meter.run(() -> outcome(program)));
    }

    private Result outcome(Program program) {
        try {
            return program.serve(job);
        } catch (Throwable thrown) {
            return describe(thrown);
        }
    }

    private static Failed describe(Throwable thrown) {
        try {
            Throwable cause = thrown instanceof ExceptionInInitializerError ? thrown.getCause() : null;
            return Failed.of(cause == null ? thrown : cause);
        } catch (Throwable _) {
            return new Failed(ErrorCode.REMOTE_ERROR, thrown.getClass().getName(), "Its message could not be read.");
        }
    }

    private void log(String line) {
        int room = Finished.LOG_LIMIT_CHARS - output.length();
        if (room > 0) {
            output.append(line, 0, Math.min(line.length(), room - 1)).append('\n');
        }
    }

    List<String> logs() {
        return output.toString().lines().toList();
    }

    /** Asks the host, and waits. */
    Result send(Subrequest subrequest) {
        host.accept(subrequest);
        Message answer;
        do {
            answer = await(job.limits().wallTime());
        } while (answer == null);
        return (Result) answer;
    }

    void sleep(Duration duration) {
        await(duration);
    }

    void answer(Message answer) {
        if (answer instanceof Stop(String why)) {
            meter.stop(why);
        }
        answers.add(answer);
    }

    void stop() {
        answer(new Stop("Its isolate was stopped."));
    }

    private @Nullable Message await(Duration longest) {
        try {
            Message answer = answers.poll(TimeUnit.NANOSECONDS.convert(longest), TimeUnit.NANOSECONDS);
            if (answer instanceof Stop(String why)) {
                answers.add(answer);
                throw new CellJException(ErrorCode.LIMIT_EXCEEDED, why);
            }
            return answer;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CellJException(ErrorCode.INTERRUPTED, "The loaded code was interrupted.", e);
        }
    }
}
