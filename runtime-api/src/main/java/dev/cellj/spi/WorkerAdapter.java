package dev.cellj.spi;

import dev.cellj.api.Worker;
import java.util.Optional;

/** The kind of extension that lets a manifest's {@code main} be a class that is no {@link Worker}. */
public interface WorkerAdapter {
    /**
     * The Worker that serves for the class, if this adapter knows its kind. It runs with the Worker's context class
     * loader. A result that is {@link AutoCloseable} is closed when its version has stopped.
     */
    Optional<Worker> adapt(Class<?> mainClass, Instances instances);

    /** Makes a Worker's objects as CellJ makes its main class: with injection, and life-cycle methods. */
    @FunctionalInterface
    interface Instances {
        <T> T create(Class<T> type);
    }
}
