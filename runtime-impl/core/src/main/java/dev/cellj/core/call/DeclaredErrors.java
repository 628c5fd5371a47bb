package dev.cellj.core.call;

import dev.cellj.api.RemoteError;
import java.lang.reflect.Constructor;
import java.util.Optional;

/** Rebuilds a callee's exception as a class that the caller's method declares. */
final class DeclaredErrors {
    private DeclaredErrors() {}

    /**
     * The most specific declared class that has the simple name of the thrown class or of a superclass; or else a
     * {@link RemoteError}. Only declared classes are ever made: a reply cannot name one to load.
     */
    static Throwable rebuild(Reply.Threw threw, Class<?>[] declared) {
        RemoteError error = threw.toError();
        for (String typeName : threw.typeNames()) {
            String simpleName = typeName.substring(Math.max(typeName.lastIndexOf('.'), typeName.lastIndexOf('$')) + 1);
            for (Class<?> type : declared) {
                if (type.getSimpleName().equals(simpleName)) {
                    return construct(type, error).orElse(error);
                }
            }
        }
        return error;
    }

    private static Optional<Throwable> construct(Class<?> type, RemoteError error) {
        return attempt(type, new Class<?>[] {String.class}, error.getMessage())
                .or(() -> attempt(type, new Class<?>[] {String.class, Throwable.class}, error.getMessage(), error))
                .or(() -> attempt(type, new Class<?>[0]))
                .map(rebuilt -> {
                    rebuilt.setStackTrace(error.getStackTrace());
                    return rebuilt;
                });
    }

    private static Optional<Throwable> attempt(Class<?> type, Class<?>[] parameters, Object... arguments) {
        try {
            Constructor<?> constructor = type.getDeclaredConstructor(parameters);
            constructor.trySetAccessible();
            return Optional.of((Throwable) constructor.newInstance(arguments));
        } catch (ReflectiveOperationException e) {
            return Optional.empty();
        }
    }
}
