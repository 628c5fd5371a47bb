package dev.cellj.isolates;

import dev.cellj.api.CellJException;
import dev.cellj.api.Entrypoint;
import dev.cellj.api.Env;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.ExecutionContext;
import dev.cellj.api.Fetcher;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.Worker;
import dev.cellj.isolates.Message.Fetch;
import dev.cellj.isolates.Message.Invoke;
import dev.cellj.isolates.Message.Load;
import dev.cellj.isolates.Message.Result;
import dev.cellj.isolates.Message.Returned;
import dev.cellj.isolates.Message.Rpc;
import dev.cellj.sandbox.CheckedCode;
import dev.cellj.values.Generics;
import dev.cellj.values.Values;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The checked classes of one loaded Worker, and the calls into them. Making it runs none of their code. */
final class Program {
    private static final Values VALUES = new Values();

    private final ClassLoader loader;
    private final Class<?> mainClass;
    private final Map<Class<?>, Object> injectable;
    private final Env env;
    private final ExecutionContext context;
    private @Nullable Object main;

    Program(Load load, Clock clock) {
        loader = CheckedCode.of(load.classes().files()).newLoader();
        mainClass = ownClass(load.classes().mainClass());
        env = new GuestEnv(load.values(), load.stubs(), loader);
        context = new GuestContext(clock);
        injectable = Map.of(Env.class, env, ExecutionContext.class, context);
    }

    /** Throws what the loaded code throws. */
    Result serve(Invoke job) throws Throwable {
        try {
            Object callee =
                    job.entrypoint().isPresent() ? entrypoint(job.entrypoint().get()) : main();
            return switch (job.call()) {
                case Fetch fetch ->
                    Http.pack(Objects.requireNonNull(fetch(callee, Http.unpack(fetch)), "fetch returned null"));
                case Rpc rpc -> call(callee, rpc);
            };
        } catch (InvocationTargetException e) {
            throw Objects.requireNonNull(e.getCause());
        }
    }

    private Response fetch(Object callee, Request request) throws Exception {
        return switch (callee) {
            case Worker worker -> worker.fetch(request, env, context);
            case Fetcher fetcher -> fetcher.fetch(request);
            default ->
                throw new CellJException(
                        ErrorCode.UNKNOWN_METHOD,
                        callee.getClass().getName() + " has no fetch. Make it implement dev.cellj.api.Worker.");
        };
    }

    private Result call(Object callee, Rpc rpc) throws ReflectiveOperationException {
        Class<?> type = callee.getClass();
        Method method = methodFor(type, rpc);
        Type[] parameters = method.getGenericParameterTypes();
        @Nullable Object[] arguments = new Object[parameters.length];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = VALUES.decode(rpc.arguments().get(i), Generics.resolve(type, parameters[i]));
        }
        method.trySetAccessible();
        return new Returned(VALUES.encode(method.invoke(callee, arguments)));
    }

    private static Method methodFor(Class<?> type, Rpc rpc) {
        List<Method> matches = Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                .flatMap(implementor -> Stream.of(implementor.getInterfaces()))
                .flatMap(contract -> Stream.of(contract.getMethods()))
                .filter(method -> !Modifier.isStatic(method.getModifiers()) && !method.isSynthetic())
                .filter(method -> method.getName().equals(rpc.method())
                        && method.getParameterCount() == rpc.arguments().size())
                .toList();
        long overloads = matches.stream()
                .map(method -> List.of(method.getParameterTypes()))
                .distinct()
                .count();
        if (overloads != 1) {
            throw new CellJException(
                    ErrorCode.UNKNOWN_METHOD,
                    "The interfaces of %s must have one method %s of %d parameters, but have %d."
                            .formatted(
                                    type.getName(),
                                    rpc.method(),
                                    rpc.arguments().size(),
                                    overloads));
        }
        return matches.getFirst();
    }

    private synchronized Object main() throws ReflectiveOperationException {
        if (main == null) {
            main = create(mainClass);
        }
        return main;
    }

    private Object entrypoint(String name) throws ReflectiveOperationException {
        Class<?> type = ownClass(name);
        if (!Entrypoint.class.isAssignableFrom(type)) {
            throw new CellJException(ErrorCode.BAD_DEPLOYMENT, name + " must implement dev.cellj.api.Entrypoint.");
        }
        return create(type);
    }

    private Object create(Class<?> type) throws ReflectiveOperationException {
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            List<Class<?>> parameters = List.of(constructor.getParameterTypes());
            if (injectable.keySet().containsAll(parameters)) {
                constructor.setAccessible(true);
                return constructor.newInstance(
                        parameters.stream().map(injectable::get).toArray());
            }
        }
        throw new CellJException(
                ErrorCode.BAD_DEPLOYMENT,
                type.getName() + " needs a constructor that takes nothing but Env and ExecutionContext.");
    }

    /** A name from outside must never select a class of the JDK or of CellJ. */
    private Class<?> ownClass(String name) {
        String problem = "The loaded code defines no class " + name + ". Name it with its package.";
        try {
            Class<?> type = Class.forName(name, false, loader);
            if (!loader.equals(type.getClassLoader())) {
                throw new CellJException(ErrorCode.BAD_DEPLOYMENT, problem);
            }
            return type;
        } catch (ClassNotFoundException e) {
            throw new CellJException(ErrorCode.BAD_DEPLOYMENT, problem, e);
        } catch (LinkageError e) {
            throw new CellJException(ErrorCode.BAD_DEPLOYMENT, "The class " + name + " cannot be loaded: " + e, e);
        }
    }
}
