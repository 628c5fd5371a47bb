package dev.cellj.isolates;

import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.loader.EntrypointOptions;
import dev.cellj.api.loader.LoadedWorker;
import dev.cellj.api.loader.WorkerCode;
import dev.cellj.api.loader.WorkerLoader;
import dev.cellj.isolates.Message.Load;
import dev.cellj.spi.binding.Binding;
import dev.cellj.spi.binding.Caller;
import dev.cellj.spi.binding.DeployedWorker;
import dev.cellj.spi.binding.Remote;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** One {@code worker_loaders} binding of one deployment, with its cache of Workers by id. */
final class LoaderBinding implements Binding {
    private final DeployedWorker host;
    private final Isolates isolates;
    private final SourceCompiler compiler;
    private final Roster roster;
    private final Tails tails = new Tails();
    private final Map<String, CompletableFuture<Loaded>> cache = new ConcurrentHashMap<>();

    LoaderBinding(DeployedWorker host, Isolates isolates, SourceCompiler compiler, Roster roster) {
        this.host = host;
        this.isolates = isolates;
        this.compiler = compiler;
        this.roster = roster;
    }

    @Override
    public WorkerLoader open(Caller caller) {
        return new WorkerLoader() {
            @Override
            public LoadedWorker load(WorkerCode code) {
                Grants grants = Grants.of(code, caller, host);
                return new Handle(caller, caller.outbound("Loading a Worker", () -> start(code, grants)), () -> {});
            }

            @Override
            public LoadedWorker get(String id, Supplier<WorkerCode> code) {
                try {
                    return cached(caller, id, code);
                } catch (RuntimeException e) {
                    return new NotLoaded(caller, e);
                }
            }
        };
    }

    /**
     * The supplier runs before the id is claimed, so that nobody ever waits for a caller's code. Callers that miss at
     * the same time may thus each be asked, and then share one Worker.
     */
    private LoadedWorker cached(Caller caller, String id, Supplier<WorkerCode> supplier) {
        CompletableFuture<Loaded> known = cache.get(id);
        if (known != null) {
            return handleOf(caller, id, known);
        }
        WorkerCode code = supplier.get();
        Grants grants = Grants.of(code, caller, host);
        return handleOf(caller, id, caller.outbound("Loading a Worker", () -> claim(id, code, grants)));
    }

    private CompletableFuture<Loaded> claim(String id, WorkerCode code, Grants grants) {
        CompletableFuture<Loaded> mine = new CompletableFuture<>();
        CompletableFuture<Loaded> earlier = cache.putIfAbsent(id, mine);
        if (earlier != null) {
            return earlier;
        }
        try {
            mine.complete(start(code, grants));
        } catch (RuntimeException | Error e) {
            cache.remove(id, mine);
            mine.completeExceptionally(e);
        }
        return mine;
    }

    private LoadedWorker handleOf(Caller caller, String id, CompletableFuture<Loaded> loading) {
        try {
            Loaded worker = loading.isDone() ? loading.join() : caller.outbound("Loading a Worker", loading::join);
            return new Handle(caller, worker, () -> cache.remove(id, loading));
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private Loaded start(WorkerCode code, Grants grants) {
        Classes classes = switch (code.content()) {
            case WorkerCode.Source(String mainClass, String source) -> new Classes(mainClass, compiler.compile(source));
            case WorkerCode.Jar(byte[] jar) -> Classes.ofJar(jar);
        };
        Load load = new Load(classes, grants.values(), Set.copyOf(grants.stubs().keySet()));
        Loaded worker = new Loaded(isolates, code.isolate(), load, grants, code.limits());
        roster.add(worker, host);
        try {
            worker.start();
            return worker;
        } catch (RuntimeException e) {
            roster.close(worker);
            throw e;
        }
    }

    /** What {@code get} gives when it could not load: every call throws the reason. */
    private record NotLoaded(Caller caller, RuntimeException why) implements LoadedWorker, Remote {
        @Override
        public <T> T entrypoint(Class<T> stubType, EntrypointOptions options) {
            return stubType.cast(caller.stub(stubType, this));
        }

        @Override
        public byte[] call(String method, List<byte[]> arguments) {
            throw why;
        }

        @Override
        public <X extends Exception> Response fetch(Request request) {
            throw why;
        }

        @Override
        public void close() {
            // It has no isolate, and was never cached.
        }
    }

    /** A loaded Worker for one caller, whose gate its calls pass. */
    private final class Handle implements LoadedWorker {
        private final Caller caller;
        private final Loaded worker;
        private final Runnable forget;

        Handle(Caller caller, Loaded worker, Runnable forget) {
            this.caller = caller;
            this.worker = worker;
            this.forget = forget;
        }

        @Override
        public <T> T entrypoint(Class<T> stubType, EntrypointOptions options) {
            return stubType.cast(caller.stub(stubType, new EntrypointRemote(worker, tails, options)));
        }

        @Override
        public void close() {
            forget.run();
            roster.close(worker);
        }
    }
}
