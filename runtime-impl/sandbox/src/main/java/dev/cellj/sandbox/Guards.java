package dev.cellj.sandbox;

import dev.cellj.sandbox.metering.CollectionGuards;
import dev.cellj.sandbox.metering.EqualityGuards;
import dev.cellj.sandbox.metering.Guard;
import dev.cellj.sandbox.metering.InputGuards;
import dev.cellj.sandbox.metering.NumberGuards;
import dev.cellj.sandbox.metering.OutputGuards;
import dev.cellj.sandbox.metering.RegexGuards;
import dev.cellj.sandbox.metering.StreamGuards;
import dev.cellj.sandbox.metering.TextGuards;
import java.lang.reflect.Executable;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the {@link Guard} methods that apply to a method of the host. */
final class Guards {
    private static final Map<String, List<Method>> BY_GUARDED_NAME = new HashMap<>();

    static {
        Stream.of(
                        CollectionGuards.class,
                        EqualityGuards.class,
                        InputGuards.class,
                        NumberGuards.class,
                        OutputGuards.class,
                        RegexGuards.class,
                        StreamGuards.class,
                        TextGuards.class)
                .flatMap(type -> Stream.of(type.getDeclaredMethods()))
                .filter(method -> method.isAnnotationPresent(Guard.class))
                .sorted(Comparator.comparing(Method::toString))
                .forEach(guard -> Stream.of(
                                guard.getAnnotation(Guard.class).methods().split(" "))
                        .forEach(name -> BY_GUARDED_NAME
                                .computeIfAbsent(name, _ -> new ArrayList<>())
                                .add(guard)));
    }

    private Guards() {}

    static boolean isGuarded(Member member) {
        return !of(member).isEmpty();
    }

    static List<Method> of(Member member) {
        return BY_GUARDED_NAME.getOrDefault(AllowList.name(member), List.of()).stream()
                .filter(guard -> member instanceof Executable called && applies(guard, called))
                .toList();
    }

    static boolean replacesCall(Method guard) {
        return guard.getAnnotation(Guard.class).instead();
    }

    static int every(Method guard) {
        return guard.getAnnotation(Guard.class).every();
    }

    private static boolean applies(Method guard, Executable called) {
        List<Class<?>> operands = new ArrayList<>(List.of(called.getParameterTypes()));
        if (called instanceof Method && !Modifier.isStatic(called.getModifiers())) {
            operands.addFirst(called.getDeclaringClass());
        }
        Class<?>[] taken = guard.getParameterTypes();
        boolean exact = replacesCall(guard) || guard.getAnnotation(Guard.class).exact();
        return Stream.of(guard.getAnnotation(Guard.class).on())
                        .anyMatch(type -> type.isAssignableFrom(called.getDeclaringClass()))
                && (exact ? taken.length == operands.size() : taken.length <= operands.size())
                && IntStream.range(0, taken.length).allMatch(i -> taken[i].isAssignableFrom(operands.get(i)));
    }
}
