package dev.cellj.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The host's classes and members that loaded code may use, as {@code allowed.txt} lists them. */
final class AllowList {
    private static final Map<String, Set<String>> RULES = new HashMap<>();
    private static final List<List<String>> ADVICE = entries("advice.txt");

    static {
        for (List<String> entry : entries("allowed.txt")) {
            for (String type : words(entry.getFirst())) {
                RULES.computeIfAbsent(type, _ -> new HashSet<>()).addAll(words(entry.getLast()));
            }
        }
    }

    private AllowList() {}

    static boolean allows(Class<?> type) {
        return !rules(type).isEmpty();
    }

    static boolean allows(Member member) {
        Set<String> rules = rules(member.getDeclaringClass());
        String name = name(member);
        String overload = name + parameters(member);
        return (rules.contains("*") || rules.contains(name) || rules.contains(overload))
                && !rules.contains("!" + name)
                && !rules.contains("!" + overload)
                && !exposesSpi(member);
    }

    /** What to do in place of a forbidden class or member, given its qualified name. */
    static String advice(String name) {
        return ADVICE.stream()
                .filter(entry -> words(entry.getFirst()).stream().anyMatch(name::startsWith))
                .map(List::getLast)
                .findFirst()
                .orElse("Use the core of java.lang, java.util, java.time and java.math, or dev.cellj.api.");
    }

    static String name(Member member) {
        return member instanceof Constructor ? "new" : member.getName();
    }

    static String parameters(Member member) {
        return member instanceof Executable executable
                ? Stream.of(executable.getParameterTypes())
                        .map(Class::getSimpleName)
                        .collect(joining(",", "(", ")"))
                : "";
    }

    private static boolean exposesSpi(Member member) {
        return member instanceof Method method
                && Stream.concat(Stream.of(method.getReturnType()), Stream.of(method.getParameterTypes()))
                        .anyMatch(type -> type.getPackageName().startsWith("dev.cellj.spi"));
    }

    private static Set<String> rules(Class<?> type) {
        return RULES.getOrDefault(type.getName(), RULES.getOrDefault(type.getPackageName() + ".*", Set.of()));
    }

    private static List<String> words(String text) {
        return List.of(text.split(" "));
    }

    /** Reads entries of the form {@code names: text}. An indented line continues the one before it. */
    private static List<List<String>> entries(String resource) {
        try (InputStream in = Objects.requireNonNull(AllowList.class.getResourceAsStream(resource))) {
            return new String(in.readAllBytes(), UTF_8)
                    .replaceAll("\\R +", " ")
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .map(line -> List.of(line.split(": ", 2)))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
