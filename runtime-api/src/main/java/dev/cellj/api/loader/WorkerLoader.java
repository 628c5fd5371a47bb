package dev.cellj.api.loader;

import java.util.function.Supplier;

/** Runs Workers whose code is known only at run time, each in an isolate. */
public interface WorkerLoader {
    /** Starts a fresh Worker. */
    LoadedWorker load(WorkerCode code);

    /** The Worker cached under the id. The code is asked for only if there is none. */
    LoadedWorker get(String id, Supplier<WorkerCode> code);
}
