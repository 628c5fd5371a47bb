package dev.cellj.core.cell;

import dev.cellj.api.CellJException;
import dev.cellj.api.Env;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.TypeOf;
import dev.cellj.spi.Unchecked;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the objects of a Worker's class begin and end: a constructor that CellJ can supply, and life-cycle methods. */
public final class Injection<T> {
    private final Class<T> type;
    private final List<Class<?>> suppliable;
    private final Constructor<?> constructor;
    private final List<Source> sources;
    private final List<Method> postConstruct;
    private final List<Method> preDestroy;

    /**
     * Picks the constructor marked {@code @Inject}, or else the one that takes the most.
     *
     * @param suppliable the types that need no {@code @Named}. Without {@link Env} among them, nothing can be named.
     * @throws CellJException {@link ErrorCode#BAD_DEPLOYMENT} if there is none, or a tie
     */
    public Injection(Class<T> type, List<Class<?>> suppliable) {
        this.type = type;
        this.suppliable = suppliable;
        constructor = chooseConstructor();
        constructor.setAccessible(true);
        sources = Stream.of(constructor.getParameters()).map(this::sourceOf).toList();
        refuseMemberInjection();
        postConstruct = callbacks(Jakarta.POST_CONSTRUCT);
        preDestroy = callbacks(Jakarta.PRE_DESTROY);
    }

    /** For a class whose objects are dropped without notice, and which therefore may not ask for any. */
    public static <T> Injection<T> withoutPreDestroy(Class<T> type, List<Class<?>> suppliable) {
        Injection<T> injection = new Injection<>(type, suppliable);
        if (!injection.preDestroy.isEmpty()) {
            throw injection.refusal("has a @PreDestroy method, but cells and entrypoints are dropped without notice."
                    + " Remove it, and save state as it changes.");
        }
        return injection;
    }

    /** Throws what {@link #newInstance} would for a name that is undeclared or of another type. */
    public void checkNames(Env env) {
        for (Source source : sources) {
            if (source instanceof Named named) {
                var _ = named.in(env);
            }
        }
    }

    /** Takes a value for each suppliable type, in their order. Throws whatever the class's own code throws. */
    public T newInstance(Object... supplies) {
        Object[] arguments = sources.stream()
                .map(source -> switch (source) {
                    case Supplied(int index) -> supplies[index];
                    case Named named -> named.in((Env) supplies[suppliable.indexOf(Env.class)]);
                })
                .toArray();
        T instance = type.cast(reflectively(() -> constructor.newInstance(arguments)));
        invokeAll(postConstruct, instance);
        return instance;
    }

    public void destroy(T instance) {
        invokeAll(preDestroy, instance);
    }

    private Constructor<?> chooseConstructor() {
        List<Constructor<?>> all = List.of(type.getDeclaredConstructors());
        List<Constructor<?>> marked = all.stream().filter(Jakarta.INJECT::isOn).toList();
        if (marked.size() > 1) {
            throw refusal("has " + marked.size() + " constructors marked @Inject. Mark only one.");
        }
        List<Constructor<?>> usable = (marked.isEmpty() ? all : marked)
                .stream()
                        .filter(candidate -> Stream.of(candidate.getParameters())
                                .allMatch(each -> Jakarta.NAMED.isOn(each)
                                        ? suppliable.contains(Env.class)
                                        : suppliable.contains(each.getType())))
                        .sorted(Comparator.comparingInt(candidate -> -candidate.getParameterCount()))
                        .toList();
        if (Modifier.isAbstract(type.getModifiers())
                || usable.isEmpty()
                || (usable.size() > 1
                        && usable.get(0).getParameterCount() == usable.get(1).getParameterCount())) {
            throw refusal("must be a concrete, top-level or static class with one constructor that takes only any of "
                    + suppliable.stream().map(Class::getSimpleName).toList() + " and @Named bindings.");
        }
        return usable.getFirst();
    }

    private Source sourceOf(Parameter parameter) {
        Optional<String> name = Jakarta.NAMED.valueOn(parameter);
        if (name.isEmpty()) {
            return new Supplied(suppliable.indexOf(parameter.getType()));
        }
        if (name.get().isEmpty()) {
            throw refusal("has a parameter marked @Named with no name. Give the binding's, as in @Named(\"TOKEN\").");
        }
        return new Named(name.get(), TypeOf.of(parameter.getParameterizedType()), parameter.getType());
    }

    private void refuseMemberInjection() {
        lineage()
                .<AnnotatedElement>flatMap(each ->
                        Stream.concat(Stream.of(each.getDeclaredFields()), Stream.of(each.getDeclaredMethods())))
                .filter(Jakarta.INJECT::isOn)
                .findFirst()
                .ifPresent(member -> {
                    throw refusal("has @Inject on " + member + ", but only constructors are injected."
                            + " Make it a parameter of the constructor.");
                });
    }

    /** Those of superclasses come first, and one that is overridden does not count. */
    private List<Method> callbacks(Jakarta annotation) {
        List<Method> callbacks = new ArrayList<>();
        for (Class<?> each : lineage().toList().reversed()) {
            List<Method> declared = Stream.of(each.getDeclaredMethods())
                    .filter(method -> !method.isSynthetic())
                    .toList();
            callbacks.removeIf(inherited -> declared.stream().anyMatch(method -> overrides(method, inherited)));
            List<Method> marked = declared.stream().filter(annotation::isOn).toList();
            for (Method method : marked) {
                if (marked.size() > 1 || method.getParameterCount() > 0 || Modifier.isStatic(method.getModifiers())) {
                    throw refusal("has " + annotation + " on " + method.getName()
                            + ". A class may have it on one method, which is not static and has no parameters.");
                }
                method.setAccessible(true);
                callbacks.add(method);
            }
        }
        return List.copyOf(callbacks);
    }

    private static boolean overrides(Method method, Method inherited) {
        int access = inherited.getModifiers();
        boolean samePackage = method.getDeclaringClass()
                .getPackageName()
                .equals(inherited.getDeclaringClass().getPackageName());
        return method.getName().equals(inherited.getName())
                && method.getParameterCount() == 0
                && !Modifier.isPrivate(access)
                && (Modifier.isPublic(access) || Modifier.isProtected(access) || samePackage);
    }

    private Stream<Class<?>> lineage() {
        return Stream.<Class<?>>iterate(type, each -> each != null && each != Object.class, Class::getSuperclass);
    }

    private CellJException refusal(String problem) {
        return new CellJException(ErrorCode.BAD_DEPLOYMENT, type.getName() + " " + problem);
    }

    private static void invokeAll(List<Method> callbacks, Object instance) {
        for (Method callback : callbacks) {
            reflectively(() -> callback.invoke(instance));
        }
    }

    private static <R extends @Nullable Object> R reflectively(Callable<R> call) {
        try {
            return call.call();
        } catch (InvocationTargetException e) {
            throw Unchecked.rethrow(Objects.requireNonNull(e.getCause()));
        } catch (Exception e) {
            throw new IllegalStateException("The member was checked and made accessible", e);
        }
    }

    private sealed interface Source {}

    private record Supplied(int index) implements Source {}

    private record Named(String name, TypeOf<?> type, Class<?> raw) implements Source {
        Object in(Env env) {
            return raw == Optional.class && !env.has(name) ? Optional.empty() : env.get(name, type);
        }
    }
}
