package dev.cellj.api;

/** A cell's children, each with a database of its own. Only the parent can reach them. */
public interface Facets {
    /** A stub of the named facet, which runs the given class unless it is already running. */
    <T> T get(String name, Class<T> stubType, Class<? extends Cell> cellClass);
}
