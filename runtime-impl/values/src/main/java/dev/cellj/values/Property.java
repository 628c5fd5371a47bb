package dev.cellj.values;

import dev.cellj.api.ErrorCode;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;

/** A record's component or a bean's property. The reader and the writer are each a method, a field or absent. */
record Property(
        String name,
        Type type,
        @Nullable AccessibleObject reader,
        @Nullable AccessibleObject writer) {
    Property {
        // A member that stays closed fails when it is used, with the JDK's own account of why.
        if (reader != null) {
            reader.trySetAccessible();
        }
        if (writer != null) {
            writer.trySetAccessible();
        }
    }

    boolean isReadable() {
        return reader != null;
    }

    boolean isWritable() {
        return writer != null;
    }

    @Nullable
    Object get(Object owner) {
        try {
            return switch (reader) {
                case Method getter -> getter.invoke(owner);
                case Field field -> field.get(owner);
                case null, default -> throw new IllegalStateException(name + " cannot be read");
            };
        } catch (ReflectiveOperationException e) {
            throw failure(ErrorCode.UNSTORABLE_VALUE, "could not be read from", owner.getClass(), e)
                    .under(owner, name);
        }
    }

    void set(Object owner, @Nullable Object value) {
        try {
            switch (writer) {
                case Method setter -> setter.invoke(owner, value);
                case Field field -> field.set(owner, value);
                case null, default -> throw new IllegalStateException(name + " cannot be written");
            }
        } catch (ReflectiveOperationException e) {
            throw failure(ErrorCode.VALUE_MISMATCH, "was refused by", owner.getClass(), e)
                    .under(owner, name);
        }
    }

    /** Reports what a Worker's constructor or accessor threw. An {@code Error} is no fault of the value. */
    static Refusal failure(ErrorCode code, String verb, Class<?> owner, ReflectiveOperationException e) {
        Throwable cause = e instanceof InvocationTargetException && e.getCause() != null ? e.getCause() : e;
        if (cause instanceof Error error) {
            throw error;
        }
        return new Refusal(code, verb + " " + owner.getSimpleName() + " (" + cause + ")", cause);
    }
}
