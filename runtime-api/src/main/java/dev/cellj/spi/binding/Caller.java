package dev.cellj.spi.binding;

import dev.cellj.api.Cell;
import dev.cellj.api.CellNamespace;
import java.lang.reflect.Type;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** The Worker, or instance of a cell, that uses a binding. */
public interface Caller {
    /** The type that it asked for. */
    Type wanted();

    /** Runs the work on this thread. From a cell, that is outside its turn, and once its writes are durable. */
    <T extends @Nullable Object> T outbound(String what, Callable<T> work);

    /**
     * The cells of one of the plugin's own classes. All Workers share them, and none can address them but through a
     * binding. They are stored as {@code __SimpleName}, so renaming the class strands its data, and a second class with
     * the same simple name is refused.
     */
    <T> CellNamespace<T> cells(Class<? extends Cell> reserved, Class<T> stubType);

    /** A stub of the interface that sends its calls to the remote. */
    Object stub(Type type, Remote remote);

    /** Where the object's calls go, if it is a stub. That can be handed on, and outlives the caller. */
    Optional<Remote> remoteOf(Object stub);
}
