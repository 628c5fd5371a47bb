package dev.cellj.api;

import java.util.Optional;

/**
 * All cells of one class. Making an id or a stub does no I/O: the first call creates the cell.
 *
 * <p>A stub is thread-safe, and works again after its cell was reset. Its calls start in the order made. Arguments and
 * results are deep copies, of at most 32 MiB.
 *
 * @param <T> the interface of the stubs
 */
public interface CellNamespace<T> {
    /** The stub of the cell with that name. */
    default T getByName(String name) {
        return get(idFromName(name));
    }

    /** The stub of the cell. Throws {@link IllegalArgumentException} for another namespace's id. */
    T get(CellId id);

    /** The id that the name always gives. The cell knows a name of up to 1,024 UTF-8 bytes; a longer one only routes. */
    CellId idFromName(String name);

    /** A random id, with no name. */
    CellId newUniqueId();

    /** Reads back {@link CellId#toString()}. Throws {@link IllegalArgumentException} unless it is of this namespace. */
    CellId idFromString(String hex);

    /** Whether the cell has ever stored anything. It neither creates nor wakes the cell. */
    boolean exists(CellId id);

    /** The stub of the named cell, if it {@linkplain #exists exists}. */
    default Optional<T> find(String name) {
        CellId id = idFromName(name);
        return exists(id) ? Optional.of(get(id)) : Optional.empty();
    }

    /**
     * Resets the cell, closes its sockets, and returns once its data, history, alarms and facets are erased. A later call
     * creates it anew.
     */
    void delete(CellId id);
}
