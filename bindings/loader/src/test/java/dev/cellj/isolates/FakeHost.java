package dev.cellj.isolates;

import dev.cellj.api.Body;
import dev.cellj.api.Cell;
import dev.cellj.api.CellJException;
import dev.cellj.api.CellNamespace;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.ExecutionContext;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.loader.WorkerLoader;
import dev.cellj.spi.binding.Caller;
import dev.cellj.spi.binding.Conversions;
import dev.cellj.spi.binding.Declaration;
import dev.cellj.spi.binding.DeployedWorker;
import dev.cellj.spi.binding.PluginScope;
import dev.cellj.spi.binding.Remote;
import dev.cellj.spi.binding.WorkerClass;
import dev.cellj.spi.binding.WorkerFiles;
import dev.cellj.values.Values;
import java.io.InputStream;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** A deployed Worker and its caller, as the plugin sees them. Its network answers with the URL that it was asked for. */
final class FakeHost implements DeployedWorker, Caller, AutoCloseable {
    static final Values VALUES = new Values();

    private final List<Runnable> onStop = new ArrayList<>();
    final WorkerLoader loader;

    FakeHost(LoaderProvider provider) {
        loader = (WorkerLoader) provider.bind(declaring(Map.of("binding", "LOADER")), this)
                .get("LOADER")
                .open(this);
    }

    <T> T callee(Class<T> type, BiFunction<String, List<byte[]>, Object> methods, Function<Request, Response> fetch) {
        return type.cast(stub(type, new Remote() {
            @Override
            public byte[] call(String method, List<byte[]> arguments) {
                return VALUES.encode(methods.apply(method, arguments));
            }

            @Override
            public <X extends Exception> Response fetch(Request request) {
                return fetch.apply(request);
            }
        }));
    }

    @Override
    public void close() {
        onStop.forEach(Runnable::run);
    }

    @Override
    public String name() {
        return "host";
    }

    @Override
    public WorkerFiles files() {
        return WorkerFiles.NONE;
    }

    @Override
    public Optional<String> variable(String name) {
        return Optional.empty();
    }

    @Override
    public boolean hasMain() {
        return true;
    }

    @Override
    public void intercept(Function<Request, Optional<Response>> front) {
        throw new AssertionError("The loader answers no requests");
    }

    @Override
    public Body arriving(InputStream content, long length) {
        throw new AssertionError("The loader streams through stubs");
    }

    @Override
    public Conversions conversions() {
        throw new AssertionError("The loader has its own");
    }

    @Override
    public <T> WorkerClass<T> classOf(Declaration className, Class<T> kind) {
        throw new AssertionError("The loader names no class");
    }

    @Override
    public <T> void offer(Class<T> kind, String name, T service, Declaration declaration) {
        throw new AssertionError("The loader has no cells");
    }

    @Override
    public <T> Map<String, T> offered(Class<T> kind) {
        return Map.of();
    }

    @Override
    public PluginScope scope() {
        return this;
    }

    @Override
    public boolean handles(Class<?> handlerType) {
        return false;
    }

    @Override
    public <H, T> T deliver(Class<H> handlerType, Event<H, T> event) {
        var context = (ExecutionContext) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {ExecutionContext.class},
                (_, _, arguments) -> Response.text("network " + ((Request) arguments[0]).url()));
        return outbound("An event", () -> event.deliverTo(null, null, context));
    }

    @Override
    public <H, T> T deliverAndFinish(Class<H> handlerType, Event<H, T> event) {
        return deliver(handlerType, event);
    }

    @Override
    public void whenServing(Runnable action) {
        action.run();
    }

    @Override
    public void whenStopped(Runnable action) {
        onStop.add(action);
    }

    @Override
    public Type wanted() {
        return WorkerLoader.class;
    }

    @Override
    public <T> T outbound(String what, Callable<T> work) {
        try {
            return work.call();
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }

    @Override
    public <T> CellNamespace<T> cells(Class<? extends Cell> reserved, Class<T> stubType) {
        throw new AssertionError("The loader has no cells");
    }

    @Override
    public Object stub(Type type, Remote remote) {
        return Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {(Class<?>) type}, new Stub(remote));
    }

    @Override
    public Optional<Remote> remoteOf(Object stub) {
        return stub instanceof Proxy proxy
                ? Optional.of(((Stub) Proxy.getInvocationHandler(proxy)).remote())
                : Optional.empty();
    }

    private record Stub(Remote remote) implements InvocationHandler {
        @Override
        public Object invoke(Object proxy, Method method, Object[] arguments) {
            if (method.getName().equals("fetch")) {
                return remote.fetch((Request) arguments[0]);
            }
            List<byte[]> packed = arguments == null
                    ? List.of()
                    : Stream.of(arguments).map(VALUES::encode).toList();
            return VALUES.decode(remote.call(method.getName(), packed), method.getGenericReturnType());
        }
    }

    static Declaration declaring(Map<String, String> entry) {
        return Declaration.root(List.of(entry), (_, message) -> new CellJException(ErrorCode.BAD_MANIFEST, message));
    }
}
