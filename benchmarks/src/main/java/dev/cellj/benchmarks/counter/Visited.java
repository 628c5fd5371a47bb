package dev.cellj.benchmarks.counter;

/** Shows whether a cell has stayed in memory. */
public interface Visited {
    /** How often this instance has been visited, this time included. */
    long visit();
}
