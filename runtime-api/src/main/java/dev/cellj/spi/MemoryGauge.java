package dev.cellj.spi;

/** Says how close the process is to running out of memory. */
@FunctionalInterface
public interface MemoryGauge {
    /** Memory in use as a fraction of the level at which cells must leave. Thread-safe, and cheap. */
    double load();
}
