package dev.cellj.benchmarks.counter;

/** What the Worker asks of its cells. */
public interface Counter {
    long increment();

    long read();
}
