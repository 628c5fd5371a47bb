package dev.cellj.core.call;

import dev.cellj.core.turn.Turns;
import dev.cellj.values.Generics;
import dev.cellj.values.Values;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.lang.reflect.Type;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** An interface of the caller's, and the stubs that implement it. */
public final class StubType {
    private final Type type;
    private final Class<?> contract;
    private final Values values;
    private final Map<Method, Type> returnTypes = new ConcurrentHashMap<>();

    /** Throws {@link IllegalArgumentException} unless the type is an interface. */
    public StubType(Type type, Values values) {
        this.type = type;
        this.values = values;
        contract = Generics.erase(type);
        if (!contract.isInterface() || contract.isSealed()) {
            throw new IllegalArgumentException("A stub implements an interface that is not sealed, which "
                    + contract.getName() + " is not. Pass an interface of the cell, or Fetcher.");
        }
    }

    /** A stub of the destination. The origin is the instance that it is made for, if any. */
    public Object newStub(Destination destination, @Nullable Turns origin) {
        return Proxy.newProxyInstance(
                contract.getClassLoader(), new Class<?>[] {contract}, new Stub(this, destination, origin));
    }

    /** Where the object's calls go, if it is a stub. */
    public static Optional<Destination> destinationOf(Object candidate) {
        return candidate instanceof Proxy proxy && Proxy.getInvocationHandler(proxy) instanceof Stub stub
                ? Optional.of(stub.destination())
                : Optional.empty();
    }

    Type returnTypeOf(Method method) {
        return method.getGenericReturnType() instanceof Class<?> plain
                ? plain
                : returnTypes.computeIfAbsent(method, _ -> Generics.resolve(type, method.getGenericReturnType()));
    }

    Values values() {
        return values;
    }
}
