package dev.cellj.sandbox.metering;

import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.BaseStream;
import java.util.stream.Collector;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Walks a value, step by metered step, before the JDK hashes or compares it. Collections that share their parts can
 * take exponential time there, without ever entering loaded code.
 */
public final class EqualityGuards {
    private static final long COMPARISON_LIMIT_BYTES = 1L << 35;

    private EqualityGuards() {}

    @Guard(on = Object.class, methods = "hashCode")
    public static void hash(@Nullable Object value) {
        compare(value, 1);
    }

    @Guard(on = Object.class, methods = "equals")
    @SuppressWarnings("ReferenceEquality") // The JDK does not look inside a value that it compares with itself.
    public static void equal(@Nullable Object first, @Nullable Object second) {
        if (first != second && Sizes.hasParts(first) && Sizes.hasParts(second)) {
            hash(first);
            hash(second);
        }
    }

    @Guard(
            on = {Collection.class, Collections.class},
            methods = "contains remove indexOf lastIndexOf removeFirstOccurrence removeLastOccurrence search frequency"
                    + " replaceAll")
    public static void find(Collection<?> elements, @Nullable Object sought) {
        if (Sizes.hasParts(sought) && !(elements instanceof SortedSet)) {
            compare(sought, elements instanceof Set ? 1 : elements.size());
        }
    }

    @Guard(on = Map.class, methods = "get getOrDefault containsKey remove replace computeIfPresent")
    public static void key(Map<?, ?> map, @Nullable Object key) {
        if (Sizes.hasParts(key) && !(map instanceof IdentityHashMap || map instanceof SortedMap)) {
            hash(key);
        }
    }

    @Guard(on = Map.class, methods = "containsValue")
    public static void value(Map<?, ?> map, @Nullable Object value) {
        compare(value, map.size());
    }

    @Guard(on = Map.class, methods = "remove replace")
    public static void value(Map<?, ?> map, @Nullable Object key, @Nullable Object value) {
        hash(value);
    }

    @Guard(on = Set.class, methods = "new of copyOf", every = 1)
    public static void members(@Nullable Object source) {
        hash(source instanceof Object[] array ? Arrays.asList(array) : source);
    }

    @Guard(
            on = {Collection.class, Collections.class},
            methods = "addAll")
    public static void addAll(Collection<?> target, Object source) {
        if (target instanceof Set) {
            members(source);
        }
    }

    @Guard(
            on = {Objects.class, Arrays.class},
            methods = "hash hashCode equals",
            every = 1)
    public static void elements(@Nullable Object @Nullable [] array) {
        members(array);
    }

    @Guard(
            on = {Objects.class, Arrays.class},
            methods = "deepEquals deepHashCode",
            every = 1)
    public static void deep(@Nullable Object value) {
        Sizes.walkDeep(value);
    }

    @Guard(on = Map.class, methods = "of", every = 2)
    public static void literalKey(@Nullable Object key) {
        hash(key);
    }

    @Guard(on = Map.class, methods = "ofEntries")
    public static void keys(Map.Entry<?, ?>[] entries) {
        Stream.of(entries).map(Map.Entry::getKey).forEach(EqualityGuards::hash);
    }

    @Guard(on = Map.class, methods = "new copyOf")
    public static void keys(Map<?, ?> source) {
        hash(source.keySet());
    }

    @Guard(on = Map.class, methods = "putAll")
    public static void keys(Map<?, ?> target, Map<?, ?> source) {
        keys(source);
    }

    @Guard(on = Predicate.class, methods = "isEqual", instead = true)
    public static Predicate<@Nullable Object> isEqual(@Nullable Object target) {
        return other -> {
            equal(target, other);
            return Objects.equals(target, other);
        };
    }

    @Guard(on = Stream.class, methods = "distinct")
    public static BaseStream<?, ?> distinct(BaseStream<?, ?> stream) {
        return StreamGuards.watch(stream, EqualityGuards::hash);
    }

    @Guard(on = Collectors.class, methods = "toMap toUnmodifiableMap toConcurrentMap groupingBy groupingByConcurrent")
    public static Function<Object, Object> classifier(Function<Object, Object> classifier) {
        return classifier.andThen(EqualityGuards::hashed);
    }

    @Guard(on = Collectors.class, methods = "toSet", instead = true)
    public static Collector<Object, ?, Set<Object>> toSet() {
        return Collectors.mapping(EqualityGuards::hashed, Collectors.toSet());
    }

    @Guard(on = Collectors.class, methods = "toUnmodifiableSet", instead = true)
    public static Collector<Object, ?, Set<Object>> toUnmodifiableSet() {
        return Collectors.mapping(EqualityGuards::hashed, Collectors.toUnmodifiableSet());
    }

    @Guard(on = Collectors.class, methods = "toCollection", instead = true)
    public static Collector<Object, ?, Collection<Object>> toCollection(Supplier<Collection<Object>> factory) {
        return Collector.of(
                factory,
                (target, element) -> target.add(target instanceof Set ? hashed(element) : element),
                (target, more) -> {
                    target.addAll(more);
                    return target;
                });
    }

    private static Object hashed(Object value) {
        hash(value);
        return value;
    }

    static void compare(@Nullable Object value, long times) {
        if (Sizes.hasParts(value) && (double) Sizes.walk(value) * times > COMPARISON_LIMIT_BYTES) {
            Tally.current()
                    .refuse("hashing or comparing collections of more than " + COMPARISON_LIMIT_BYTES + " bytes");
        }
    }
}
