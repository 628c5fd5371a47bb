package dev.cellj.api;

/** A lambda that returns nothing and may throw anything. */
@FunctionalInterface
public interface Action {
    void run() throws Exception;
}
