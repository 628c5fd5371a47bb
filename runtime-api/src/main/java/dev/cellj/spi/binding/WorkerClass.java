package dev.cellj.spi.binding;

import java.util.function.Consumer;

/**
 * A class of one version of a Worker, which its manifest names.
 *
 * @param <T> the interface that it implements
 */
public interface WorkerClass<T> {
    Class<? extends T> type();

    /**
     * Makes an object as CellJ makes an entrypoint, and gives it to the event, on a new thread that has no deadline. The
     * version stays loaded until that ends. Throws {@code UNAVAILABLE} once the version has stopped.
     *
     * @param failure hears what the constructor or the event throws
     */
    void start(DeployedWorker.Event<T, ?> event, Consumer<Throwable> failure);
}
