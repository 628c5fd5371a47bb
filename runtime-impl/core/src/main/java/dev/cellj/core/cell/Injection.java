package dev.cellj.core.cell;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.core.turn.Unchecked;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The constructor of a Worker's class whose parameters CellJ can all supply. */
public final class Injection<T> {
    private final Class<T> type;
    private final Constructor<?> constructor;
    private final int[] sources;

    /** Picks the one that takes the most. Throws {@link ErrorCode#BAD_DEPLOYMENT} if there is none, or a tie. */
    public Injection(Class<T> type, List<Class<?>> suppliable) {
        this.type = type;
        List<Constructor<?>> usable = Stream.of(type.getDeclaredConstructors())
                .filter(candidate -> suppliable.containsAll(List.of(candidate.getParameterTypes())))
                .sorted((left, right) -> right.getParameterCount() - left.getParameterCount())
                .toList();
        if (Modifier.isAbstract(type.getModifiers())
                || usable.isEmpty()
                || (usable.size() > 1
                        && usable.get(0).getParameterCount() == usable.get(1).getParameterCount())) {
            throw new CellJException(
                    ErrorCode.BAD_DEPLOYMENT,
                    "%s must be a concrete, top-level or static class with one constructor that takes only any of %s."
                            .formatted(
                                    type.getName(),
                                    suppliable.stream()
                                            .map(Class::getSimpleName)
                                            .toList()));
        }
        constructor = usable.getFirst();
        constructor.setAccessible(true);
        sources = Stream.of(constructor.getParameterTypes())
                .mapToInt(suppliable::indexOf)
                .toArray();
    }

    /** Takes a value for each suppliable type, in their order. Throws whatever the constructor throws. */
    public T newInstance(Object... supplies) {
        try {
            return type.cast(constructor.newInstance(
                    Arrays.stream(sources).mapToObj(i -> supplies[i]).toArray()));
        } catch (InvocationTargetException e) {
            throw Unchecked.rethrow(Objects.requireNonNull(e.getCause()));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("The constructor was checked and made accessible", e);
        }
    }
}
