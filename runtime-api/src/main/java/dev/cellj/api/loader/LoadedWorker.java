package dev.cellj.api.loader;

import dev.cellj.api.Fetcher;

/** A Worker that a {@link WorkerLoader} runs. As with any Worker, its fields may vanish between calls. */
public interface LoadedWorker extends AutoCloseable {
    /** A stub of its main class. */
    default Fetcher entrypoint() {
        return entrypoint(Fetcher.class);
    }

    /** A stub that calls the methods of its main class's interfaces, by name and number of parameters. */
    default <T> T entrypoint(Class<T> stubType) {
        return entrypoint(stubType, EntrypointOptions.MAIN);
    }

    /** A stub of the class that the options name, whose calls carry their props and keep to their limits. */
    <T> T entrypoint(Class<T> stubType, EntrypointOptions options);

    /** Refuses further calls, forgets its id, and frees its isolate once the running calls have ended. */
    @Override
    void close();
}
