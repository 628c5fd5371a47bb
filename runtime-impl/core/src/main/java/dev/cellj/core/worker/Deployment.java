package dev.cellj.core.worker;

import dev.cellj.api.Body;
import dev.cellj.api.CellJException;
import dev.cellj.api.Env;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.ExecutionContext;
import dev.cellj.api.Fetcher;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.Worker;
import dev.cellj.core.WorkerDefinition;
import dev.cellj.core.cell.BaseContext;
import dev.cellj.core.cell.CellDirectory;
import dev.cellj.core.cell.Injection;
import dev.cellj.core.cell.Platform;
import dev.cellj.core.turn.Threads;
import dev.cellj.spi.BodySource;
import java.io.OutputStream;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One version of a Worker, serving. A request runs on the thread that brings it. */
public final class Deployment implements Fetcher {
    private final WorkerDefinition definition;
    private final Invocations invocations;
    private final Env env;
    private final ExecutionContext context;
    private final Worker worker;

    /** Throws {@link ErrorCode#BAD_DEPLOYMENT} if a class breaks a rule, or the Worker's constructor throws. */
    public Deployment(
            WorkerDefinition definition, Platform platform, CellDirectory directory, Invocations invocations) {
        this.definition = definition;
        this.invocations = invocations;
        env = new Bindings(definition, platform, directory).envOf(null);
        context = new WorkerContext(platform);
        Injection<? extends Worker> constructor = new Injection<>(definition.mainClass(), List.of(Env.class));
        try {
            worker = invocations.run(definition.classLoader(), () -> constructor.newInstance(env));
        } catch (Exception | LinkageError e) {
            throw new CellJException(
                    ErrorCode.BAD_DEPLOYMENT,
                    "The constructor of " + definition.mainClass().getName() + " threw " + e,
                    e);
        }
    }

    @Override
    public <X extends Exception> Response fetch(Request request) {
        Response response = Objects.requireNonNull(
                invocations.run(definition.classLoader(), () -> worker.fetch(request, env, context)),
                "The Worker's fetch returned null");
        BodySource source = response.body().take();
        return response.withBody(
                source instanceof BodySource.Produced(Body.Producer producer)
                        ? Body.streaming(out -> produce(producer, out))
                        : Body.from(source));
    }

    /** A response may stream for any time, so its producer has no budget. */
    private void produce(Body.Producer producer, OutputStream out) {
        Threads.withContext(definition.classLoader(), () -> {
            producer.writeTo(out);
            return true;
        });
    }

    private final class WorkerContext extends BaseContext {
        WorkerContext(Platform platform) {
            super(platform, null);
        }

        @Override
        protected <T extends @Nullable Object> CompletableFuture<T> start(Callable<T> work) {
            return invocations.start(definition.classLoader(), work);
        }

        @Override
        public String toString() {
            return "Worker '" + definition.name() + "'";
        }
    }
}
