package dev.cellj.isolates;

import dev.cellj.isolates.Message.Compile;
import dev.cellj.isolates.Message.Failed;
import dev.cellj.isolates.Message.Finished;
import dev.cellj.isolates.Message.Frame;
import dev.cellj.isolates.Message.Invoke;
import dev.cellj.isolates.Message.Job;
import dev.cellj.isolates.Message.Load;
import dev.cellj.isolates.Message.Ready;
import dev.cellj.isolates.Message.Result;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The inside of an isolate, whether that is a process or not. It reaches its host through frames alone.
 *
 * <p>Each job runs on a platform thread of its own, since a virtual thread that spins keeps its carrier. One thread
 * at a time calls {@link #receive} for an exchange, and it never waits.
 */
final class Guest {
    private final Consumer<Frame> host;
    private final Clock clock;
    private final Map<Long, Invocation> running = new ConcurrentHashMap<>();
    private volatile @Nullable Program program;
    private volatile boolean stopped;

    Guest(Consumer<Frame> host, Clock clock) {
        this.host = host;
        this.clock = clock;
    }

    void receive(Frame frame) {
        long exchange = frame.exchange();
        if (frame.message() instanceof Job job) {
            Thread.ofPlatform()
                    .name("cellj-isolate")
                    .daemon()
                    .inheritInheritableThreadLocals(false)
                    .start(() -> host.accept(new Frame(exchange, run(exchange, job))));
        } else {
            Invocation invocation = running.get(exchange);
            if (invocation != null) {
                invocation.answer(frame.message());
            }
        }
    }

    /** Ends every invocation at its next step or wait. */
    void stop() {
        stopped = true;
        running.values().forEach(Invocation::stop);
    }

    private Finished run(long exchange, Job job) {
        return switch (job) {
            case Compile compile -> attempt(() -> Javac.compile(compile));
            case Load load ->
                attempt(() -> {
                    program = new Program(load, clock);
                    return new Ready();
                });
            case Invoke invoke -> invoke(exchange, invoke);
        };
    }

    private Finished invoke(long exchange, Invoke job) {
        Invocation invocation = new Invocation(job, message -> host.accept(new Frame(exchange, message)));
        running.put(exchange, invocation);
        try {
            if (stopped) {
                invocation.stop();
            }
            Finished ended = attempt(() -> invocation.run(Objects.requireNonNull(program)));
            return new Finished(ended.result(), invocation.logs());
        } finally {
            running.remove(exchange);
        }
    }

    /** What the loaded code itself throws has become a result by now, so no code of its runs here. */
    private static Finished attempt(Callable<Result> work) {
        Result result;
        try {
            result = work.call();
        } catch (Exception | Error e) {
            result = Failed.of(e);
        }
        return new Finished(result, List.of());
    }
}
