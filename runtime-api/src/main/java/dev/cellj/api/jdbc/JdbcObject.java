package dev.cellj.api.jdbc;

import dev.cellj.api.CellJException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLIntegrityConstraintViolationException;
import java.sql.SQLNonTransientException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransientException;
import java.sql.SQLWarning;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Implements part of a JDBC interface, which may have two hundred methods. A proxy sends each call to the subclass's
 * public method of the same signature, refuses it if there is none, and turns CellJ's failures into JDBC's.
 */
abstract class JdbcObject {
    private static final ClassValue<Map<Method, Method>> IMPLEMENTATIONS = new ClassValue<>() {
        @Override
        protected Map<Method, Method> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
        }
    };

    private boolean closed;

    public void close() {
        closed = true;
    }

    public boolean isClosed() {
        return closed;
    }

    public final @Nullable SQLWarning getWarnings() {
        return null;
    }

    public final void clearWarnings() {}

    @SuppressWarnings("ReferenceEquality") // A proxy equals only itself.
    final <T> T as(Class<T> type) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> switch (method.getName()) {
                    case "equals" -> proxy == arguments[0];
                    case "isWrapperFor" -> ((Class<?>) arguments[0]).isInstance(proxy);
                    case "unwrap" -> unwrap(proxy, (Class<?>) arguments[0]);
                    case "close", "isClosed", "isValid", "hashCode", "toString" -> invoke(method, arguments);
                    default -> {
                        if (isClosed()) {
                            throw new SQLNonTransientException("This " + type.getSimpleName() + " is closed.");
                        }
                        yield invoke(method, arguments);
                    }
                }));
    }

    static SQLException translated(CellJException failure) {
        String message = failure.getMessage();
        return switch (failure.code()) {
            case SQL_CONSTRAINT -> new SQLIntegrityConstraintViolationException(message, "23000", failure);
            case SQL_ERROR, SQL_NOT_AUTHORIZED -> new SQLSyntaxErrorException(message, "42000", failure);
            case VALUE_MISMATCH, UNSTORABLE_VALUE -> new SQLDataException(message, "22000", failure);
            case LIMIT_EXCEEDED -> new SQLNonTransientException(message, "54000", failure);
            case TIMED_OUT -> new SQLTimeoutException(message, failure);
            default ->
                failure.code().isRetrySafe()
                        ? new SQLTransientException(message, failure)
                        : new SQLException(message, failure);
        };
    }

    private @Nullable Object invoke(Method method, @Nullable Object @Nullable [] arguments) throws Throwable {
        try {
            return implementation(method).invoke(this, arguments);
        } catch (InvocationTargetException e) {
            throw switch (e.getTargetException()) {
                case CellJException failure -> translated(failure);
                case IllegalStateException misuse -> new SQLNonTransientException(misuse.getMessage(), "25000", misuse);
                case Throwable other -> other;
            };
        }
    }

    private Method implementation(Method method) throws SQLException {
        Map<Method, Method> known = IMPLEMENTATIONS.get(getClass());
        Method found = known.get(method);
        if (found == null) {
            try {
                found = getClass().getMethod(method.getName(), method.getParameterTypes());
            } catch (NoSuchMethodException _) {
                throw new SQLFeatureNotSupportedException("A cell's JDBC does not offer " + method + ".", "0A000");
            }
            known.put(method, found);
        }
        return found;
    }

    private static Object unwrap(Object proxy, Class<?> type) throws SQLException {
        if (!type.isInstance(proxy)) {
            throw new SQLException("A cell's JDBC wraps no " + type.getName() + ".");
        }
        return proxy;
    }
}
