package dev.cellj.spi.binding;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import java.lang.reflect.ParameterizedType;
import java.util.function.Function;

/** One binding of one deployment. Thread-safe. */
@FunctionalInterface
public interface Binding {
    /**
     * What {@code env.get(name, type)} gives to this caller.
     *
     * <p>A Worker cannot see a plugin's classes. So unless the result is a stub, or of the type asked for, the Worker
     * gets a stub of its own interface that leads to the methods of the result's interfaces. Values are then copied,
     * each call runs on a virtual thread, and a cell's gates hold with no more work. A result that is handed over as it
     * is must put whatever waits, or can be seen outside, in {@link Caller#outbound}.
     */
    Object open(Caller caller);

    /** A binding that is an object of one API type. Asking for it as another throws {@link ErrorCode#UNKNOWN_BINDING}. */
    static <T> Binding of(Class<T> type, Function<Caller, T> opener) {
        return caller -> {
            if (!type.equals(
                    caller.wanted() instanceof ParameterizedType generic ? generic.getRawType() : caller.wanted())) {
                throw new CellJException(
                        ErrorCode.UNKNOWN_BINDING,
                        "This binding is a %s, not a %s."
                                .formatted(type.getName(), caller.wanted().getTypeName()));
            }
            return opener.apply(caller);
        };
    }
}
