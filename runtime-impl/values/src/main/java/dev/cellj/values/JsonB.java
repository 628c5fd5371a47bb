package dev.cellj.values;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cellj.api.Body;
import dev.cellj.api.ErrorCode;
import jakarta.json.bind.Jsonb;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import org.eclipse.yasson.JsonBindingProvider;
import org.jspecify.annotations.Nullable;

/** Hands an object with JSON-B annotations, and all that it holds, to Yasson. */
final class JsonB {
    /** Yasson remembers the classes that it meets, so each has a binder of its own, which goes when the class does. */
    private static final ClassValue<Jsonb> BINDERS = new ClassValue<>() {
        @Override
        protected Jsonb computeValue(Class<?> type) {
            return new JsonBindingProvider()
                    .create()
                    .withProvider(JsonP.PROVIDER)
                    .build();
        }
    };

    private JsonB() {}

    static String write(Object value) {
        Jsonb binder = binderOf(value.getClass());
        BoundedBytes bytes = new BoundedBytes(Body.BUFFER_LIMIT_BYTES);
        try {
            binder.toJson(value, bytes);
        } catch (RuntimeException e) {
            throw refusal(ErrorCode.UNSTORABLE_VALUE, "could not be written from", value.getClass(), e);
        }
        return bytes.toString(UTF_8);
    }

    static @Nullable Object read(Object node, Shape wanted) {
        Jsonb binder = binderOf(wanted.raw());
        String json = JsonP.fromTree(node).toString();
        try {
            return binder.fromJson(json, reflected(wanted));
        } catch (RuntimeException e) {
            throw refusal(ErrorCode.VALUE_MISMATCH, "could not be read into", wanted.raw(), e);
        }
    }

    private static Jsonb binderOf(Class<?> type) {
        if (!Modifier.isPublic(type.getModifiers()) || !type.getModule().isExported(type.getPackageName())) {
            // Not a refusal, for which whoever sent the JSON would be blamed.
            throw Refusal.unstorable("is a " + type.getTypeName()
                            + ", which has JSON-B annotations. Make it public, in a package that is exported")
                    .toException();
        }
        return BINDERS.get(type);
    }

    private static Refusal refusal(ErrorCode code, String verb, Class<?> type, RuntimeException failure) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        return root instanceof Refusal overLimit
                ? overLimit
                : new Refusal(code, verb + " a " + type.getSimpleName() + " (" + root.getMessage() + ")", failure);
    }

    private static Type reflected(Shape shape) {
        return shape.arguments().isEmpty() || shape.raw().isArray() ? shape.raw() : new Generic(shape);
    }

    private record Generic(Shape shape) implements ParameterizedType {
        @Override
        public Type[] getActualTypeArguments() {
            return shape.arguments().stream().map(JsonB::reflected).toArray(Type[]::new);
        }

        @Override
        public Type getRawType() {
            return shape.raw();
        }

        @Override
        public @Nullable Type getOwnerType() {
            return shape.raw().getDeclaringClass();
        }
    }
}
