package dev.cellj.api;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A cell's children, each with a database of its own that its name alone picks. Only the parent can reach them, and
 * they stop when it does. A facet can be called inside a transaction, whose rollback does not undo the call. Facets
 * have no alarms and no hibernatable sockets.
 *
 * <p>A name may have 256 UTF-8 bytes. Facets nest three deep, and 256 may run under one parent.
 */
public interface Facets {
    /** A stub of the named facet, which runs the given class unless it is already running. */
    default <T> T get(String name, Class<T> stubType, Class<? extends Cell> cellClass) {
        return get(name, TypeOf.of(stubType), () -> new Start(cellClass, null));
    }

    /** A stub of the named facet. {@code start} is asked only if the facet is not running. */
    default <T> T get(String name, Class<T> stubType, Supplier<Start> start) {
        return get(name, TypeOf.of(stubType), start);
    }

    /** As {@link #get(String, Class, Supplier)}, for a generic interface. */
    <T> T get(String name, TypeOf<T> stubType, Supplier<Start> start);

    /** Stops the facet and keeps its data. Its running calls and its old stubs throw the reason. */
    void abort(String name, String reason);

    /** Stops the facet, and returns once its data and its descendants' are erased. Ends the turn. */
    void delete(String name);

    /**
     * How to start a facet.
     *
     * @param id what the facet gets from {@link CellContext#id()}; null for its parent's
     */
    record Start(Class<? extends Cell> cellClass, @Nullable CellId id) {}
}
