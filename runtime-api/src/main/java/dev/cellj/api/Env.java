package dev.cellj.api;

import dev.cellj.api.queue.QueueProducer;

/**
 * The vars and bindings that a Worker's manifest declares. Asking for one that it does not declare throws
 * {@link ErrorCode#UNKNOWN_BINDING}, with the names that it does.
 */
public interface Env {
    /** The cells of a {@code durable_objects} binding, whose stubs implement the given interface. */
    default <T> CellNamespace<T> cells(String name, Class<T> stubType) {
        return cells(name, TypeOf.of(stubType));
    }

    /** As {@link #cells(String, Class)}, for a generic interface. */
    <T> CellNamespace<T> cells(String name, TypeOf<T> stubType);

    /** A binding, such as a service's stub, or a fresh copy of a var read into the given type. */
    default <T> T get(String name, Class<T> type) {
        return get(name, TypeOf.of(type));
    }

    /** As {@link #get(String, Class)}, for a generic type. */
    <T> T get(String name, TypeOf<T> type);

    /** Whether the manifest declares a var or binding of that name. */
    boolean has(String name);

    /** The producer of a queue binding. */
    default <T> QueueProducer<T> queue(String name, Class<T> messageType) {
        return queue(name, TypeOf.of(messageType));
    }

    /** As {@link #queue(String, Class)}, for a generic type. */
    default <T> QueueProducer<T> queue(String name, TypeOf<T> messageType) {
        return get(name, new TypeOf<QueueProducer<T>>() {});
    }
}
