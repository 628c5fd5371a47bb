package dev.cellj.benchmarks.counter;

/** What the Worker asks of its cells. */
public interface Counter extends Visited {
    long increment();

    long read();

    Order echo(Order order);
}
