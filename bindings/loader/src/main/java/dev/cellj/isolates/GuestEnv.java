package dev.cellj.isolates;

import dev.cellj.api.CellJException;
import dev.cellj.api.CellNamespace;
import dev.cellj.api.Env;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.Request;
import dev.cellj.api.TypeOf;
import dev.cellj.isolates.Message.Responded;
import dev.cellj.isolates.Message.Returned;
import dev.cellj.isolates.Message.Rpc;
import dev.cellj.isolates.Message.Subrequest;
import dev.cellj.values.Generics;
import dev.cellj.values.Values;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The env of a loaded Worker: what its host gave it, and nothing else. */
final class GuestEnv implements Env {
    private static final Values VALUES = new Values();

    private final Map<String, byte[]> values;
    private final Set<String> stubs;
    private final ClassLoader loader;

    GuestEnv(Map<String, byte[]> values, Set<String> stubs, ClassLoader loader) {
        this.values = values;
        this.stubs = stubs;
        this.loader = loader;
    }

    @Override
    public <T> CellNamespace<T> cells(String name, TypeOf<T> stubType) {
        throw GuestContext.unsupported("env.cells");
    }

    @Override
    @SuppressWarnings("unchecked") // The value is made for the type asked for.
    public <T> T get(String name, TypeOf<T> type) {
        return (T) (stubs.contains(name) ? stub(name, type.type()) : value(name, type.type()));
    }

    @Override
    public boolean has(String name) {
        return values.containsKey(name) || stubs.contains(name);
    }

    private Object value(String name, Type type) {
        byte[] cbor = values.get(name);
        if (cbor == null) {
            throw new CellJException(
                    ErrorCode.UNKNOWN_BINDING,
                    "The loaded Worker was given no %s. It has: %s."
                            .formatted(
                                    name,
                                    Stream.concat(values.keySet().stream(), stubs.stream())
                                            .sorted()
                                            .toList()));
        }
        Object value = VALUES.decode(cbor, type);
        if (value == null) {
            throw new CellJException(ErrorCode.VALUE_MISMATCH, name + " is empty. Read it as an Optional.");
        }
        return value;
    }

    private Object stub(String name, Type type) {
        Class<?> contract = Generics.erase(type);
        if (!contract.isInterface() || contract.isSealed()) {
            throw new CellJException(
                    ErrorCode.VALUE_MISMATCH, name + " is a stub. Ask for it as an interface, or as a Fetcher.");
        }
        return Proxy.newProxyInstance(loader, new Class<?>[] {contract}, new Stub(name, type));
    }

    private record Stub(String name, Type type) implements InvocationHandler {
        @Override
        public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] given) {
            @Nullable Object[] arguments = given == null ? new Object[0] : given;
            if (method.getDeclaringClass() == Object.class) {
                return switch (method.getName()) {
                    case "equals" -> arguments[0] instanceof Proxy other && equals(Proxy.getInvocationHandler(other));
                    case "hashCode" -> name.hashCode();
                    default -> "Stub of " + name;
                };
            }
            if (method.getName().equals("fetch") && arguments.length == 1 && arguments[0] instanceof Request request) {
                return Http.unpack(send(Http.pack(request)).expect(Responded.class));
            }
            List<byte[]> packed = Arrays.stream(arguments).map(VALUES::encode).toList();
            Returned returned = send(new Rpc(method.getName(), packed)).expect(Returned.class);
            return VALUES.decode(returned.value(), Generics.resolve(type, method.getGenericReturnType()));
        }

        private Message.Result send(Message.Call call) {
            return Invocation.current().send(new Subrequest(Optional.of(name), call));
        }
    }
}
