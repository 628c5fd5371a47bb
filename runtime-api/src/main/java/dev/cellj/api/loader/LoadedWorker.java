package dev.cellj.api.loader;

import dev.cellj.api.Fetcher;

/** A Worker that a {@link WorkerLoader} runs. */
public interface LoadedWorker {
    /** A stub of its main class. */
    Fetcher entrypoint();
}
