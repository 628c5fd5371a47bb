package dev.cellj.spi;

/**
 * The kind of extension that runs for as long as the node. Its factory starts it, once durability and SQL have started
 * and before any Worker is deployed. If that throws, the node does not start.
 */
@FunctionalInterface
public interface BackgroundService extends AutoCloseable {
    /** Stops it, after the last Worker and before durability and SQL. */
    @Override
    void close();
}
