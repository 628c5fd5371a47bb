package dev.cellj.core.call;

import dev.cellj.api.Cell;
import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.Fetcher;
import dev.cellj.api.RemoteError;
import dev.cellj.api.Response;
import dev.cellj.api.SqlException;
import dev.cellj.api.Worker;
import dev.cellj.api.cron.ScheduledHandler;
import dev.cellj.api.queue.QueueConsumer;
import dev.cellj.core.body.Bodies;
import dev.cellj.core.socket.Sockets;
import dev.cellj.core.turn.Turns;
import dev.cellj.values.Generics;
import dev.cellj.values.Values;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The methods of a class that callers may reach: those of its interfaces, less the handlers that CellJ calls. */
public final class MethodTable {
    private static final List<Method> HANDLERS = Stream.of(
                    Cell.class, Worker.class, AutoCloseable.class, QueueConsumer.class, ScheduledHandler.class)
            .flatMap(handlers -> Stream.of(handlers.getMethods()))
            .toList();

    private final Class<?> type;
    private final Values values;
    private final boolean keepsCodes;
    private final Map<Signature, Target> targets = new HashMap<>();

    /** Throws {@link ErrorCode#BAD_DEPLOYMENT} if two methods have the same name and number of parameters. */
    public MethodTable(Class<?> type, Values values) {
        this(type, values, /* keepsCodes= */ false);
    }

    /** As the constructor, for a plugin's class. A plugin speaks for CellJ, so its coded failures cross as they are. */
    public static MethodTable ofPlugin(Class<?> type, Values values) {
        return new MethodTable(type, values, /* keepsCodes= */ true);
    }

    private MethodTable(Class<?> type, Values values, boolean keepsCodes) {
        this.keepsCodes = keepsCodes;
        this.type = type;
        this.values = values;
        Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                .flatMap(implementor -> Stream.of(implementor.getInterfaces()))
                .flatMap(contract -> Stream.of(contract.getMethods()))
                .filter(method -> !Modifier.isStatic(method.getModifiers()) && !method.isSynthetic())
                .filter(method -> !isHandler(method))
                .forEach(this::add);
    }

    /** Runs the call on this thread. The cell is the one whose turn this is, if any. */
    public Reply dispatch(Object instance, Call call, @Nullable Turns cell) {
        return switch (call) {
            case Call.Fetch fetch -> fetch((Fetcher) instance, fetch, cell);
            case Call.Invoke invoke -> invoke(instance, invoke);
        };
    }

    private Reply fetch(Fetcher instance, Call.Fetch call, @Nullable Turns cell) {
        try {
            Response response = Objects.requireNonNull(
                    instance.fetch(call.request()), () -> type.getSimpleName() + ".fetch returned null");
            response.webSocket().ifPresent(Sockets::markReturned);
            return new Reply.Responded(Bodies.send(response, cell));
        } catch (Throwable e) {
            return threw(e);
        }
    }

    private Reply invoke(Object instance, Call.Invoke call) {
        Signature signature = new Signature(call.method(), call.arguments().size());
        Target target = targets.get(signature);
        if (target == null) {
            throw new CellJException(
                    ErrorCode.UNKNOWN_METHOD,
                    "%s has no method %s for callers. Its interfaces have: %s."
                            .formatted(
                                    type.getSimpleName(),
                                    signature,
                                    targets.keySet().stream()
                                            .map(Signature::toString)
                                            .sorted()
                                            .toList()));
        }
        @Nullable Object[] arguments = new Object[signature.arity()];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = call.arguments().get(i).open(target.parameters().get(i));
        }
        try {
            return new Reply.Returned(values.pack(target.method().invoke(instance, arguments)));
        } catch (InvocationTargetException e) {
            return threw(Objects.requireNonNull(e.getCause()));
        } catch (IllegalAccessException e) {
            throw new IllegalStateException("The method was made accessible", e);
        }
    }

    private Reply threw(Throwable thrown) {
        if (keepsCodes && thrown instanceof CellJException coded && !(coded instanceof RemoteError)) {
            // A copy, so that a failure of a call which the plugin made does not pass for this call's own.
            throw coded instanceof SqlException
                    ? new SqlException(coded.code(), coded.getMessage())
                    : new CellJException(coded.code(), coded.getMessage());
        }
        return Reply.Threw.of(thrown);
    }

    private static boolean isHandler(Method method) {
        return HANDLERS.stream()
                .anyMatch(handler -> handler.getName().equals(method.getName())
                        && Arrays.equals(handler.getParameterTypes(), method.getParameterTypes()));
    }

    private void add(Method method) {
        method.setAccessible(true);
        List<Type> parameters = Arrays.stream(method.getGenericParameterTypes())
                .map(parameter -> Generics.resolve(type, parameter))
                .toList();
        Target target = new Target(method, parameters);
        Target other = targets.putIfAbsent(new Signature(method.getName(), parameters.size()), target);
        if (other != null && !other.erasedParameters().equals(target.erasedParameters())) {
            throw new CellJException(
                    ErrorCode.BAD_DEPLOYMENT,
                    "%s has two methods %s of %d parameters, which a call cannot tell apart. Rename one."
                            .formatted(type.getName(), method.getName(), parameters.size()));
        }
    }

    private record Signature(String name, int arity) {
        @Override
        public String toString() {
            return name + "/" + arity;
        }
    }

    private record Target(Method method, List<Type> parameters) {
        List<Class<?>> erasedParameters() {
            return parameters.stream().<Class<?>>map(Generics::erase).toList();
        }
    }
}
