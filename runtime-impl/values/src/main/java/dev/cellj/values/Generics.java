package dev.cellj.values;

import java.lang.reflect.Type;

/** Resolves generic types for callers that find them by reflection. The results are types that {@link Values} takes. */
public final class Generics {
    private Generics() {}

    /** A type written inside the context's class or one of its supertypes, with the context's arguments put in. */
    public static Type resolve(Type context, Type written) {
        return Shape.of(context).resolve(written);
    }

    public static Class<?> erase(Type type) {
        return type instanceof Class<?> plain ? plain : Shape.of(type).raw();
    }
}
