package dev.cellj.spi.binding;

import java.lang.reflect.Type;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** The Worker, or instance of a cell, that uses a binding. */
public interface Caller extends PluginScope {
    /** The type that it asked for. */
    Type wanted();

    /** Runs the work on this thread. From a cell, that is outside its turn, and once its writes are durable. */
    <T extends @Nullable Object> T outbound(String what, Callable<T> work);

    /** A stub of the interface that sends its calls to the remote. */
    Object stub(Type type, Remote remote);

    /** Where the object's calls go, if it is a stub. That can be handed on, and outlives the caller. */
    Optional<Remote> remoteOf(Object stub);
}
