package dev.cellj.values;

import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Picks the JDK class for a wanted container: a mutable one, which keeps its order where the type allows. */
final class Containers {
    private Containers() {}

    static boolean isOptional(Class<?> type) {
        return type == Optional.class
                || type == OptionalInt.class
                || type == OptionalLong.class
                || type == OptionalDouble.class;
    }

    /** An empty collection, or null if the type is none that can be made. */
    @SuppressWarnings({"unchecked", "rawtypes", "JdkObsolete"}) // The enum is checked; LinkedList is made on demand.
    static @Nullable Collection<@Nullable Object> collection(Shape wanted, boolean preferSet) {
        Class<?> type = wanted.raw();
        if (type.isAssignableFrom(LinkedHashSet.class) && (preferSet || !type.isAssignableFrom(ArrayList.class))) {
            return new LinkedHashSet<>();
        } else if (type.isAssignableFrom(ArrayList.class)) {
            return new ArrayList<>();
        } else if (type.isAssignableFrom(LinkedList.class)) {
            return new LinkedList<>();
        } else if (type.isAssignableFrom(TreeSet.class)) {
            return new TreeSet<>();
        } else if (type == ArrayDeque.class) {
            return new ArrayDeque<>();
        } else if (type == EnumSet.class && wanted.argument(0).raw().isEnum()) {
            return EnumSet.noneOf((Class) wanted.argument(0).raw());
        }
        return null;
    }

    /** An empty map, or null if the type is none that can be made. */
    @SuppressWarnings({"unchecked", "rawtypes"}) // The enum is checked.
    static @Nullable Map<@Nullable Object, @Nullable Object> map(Shape wanted) {
        Class<?> type = wanted.raw();
        if (type.isAssignableFrom(LinkedHashMap.class)) {
            return new LinkedHashMap<>();
        } else if (type.isAssignableFrom(TreeMap.class)) {
            return new TreeMap<>();
        } else if (type.isAssignableFrom(ConcurrentHashMap.class)) {
            return new ConcurrentHashMap();
        } else if (type == EnumMap.class && wanted.argument(0).raw().isEnum()) {
            return new EnumMap(wanted.argument(0).raw());
        }
        return null;
    }

    /** What a component gets when the writer's record did not have it, other than an empty {@code Optional}. */
    static @Nullable Object absent(Shape wanted) {
        Class<?> type = wanted.raw();
        if (type.isPrimitive()) {
            return Array.get(Array.newInstance(type, 1), 0);
        } else if (type.isArray()) {
            return Array.newInstance(type.getComponentType(), 0);
        } else if (Iterable.class.isAssignableFrom(type)) {
            return collection(wanted, false);
        }
        return Map.class.isAssignableFrom(type) ? map(wanted) : null;
    }
}
