package dev.cellj.api.loader;

import dev.cellj.api.ErrorCode;
import java.util.function.Supplier;

/** Runs Workers whose code is known only at run time, each in an isolate. In a cell, loading ends the turn. */
public interface WorkerLoader {
    /**
     * Starts a fresh Worker, which lives until it is closed or its host's version stops.
     *
     * @throws CompileException if its source does not compile
     * @throws dev.cellj.api.CellJException {@link ErrorCode#BAD_DEPLOYMENT} if it uses something that loaded code may
     *     not, or {@link ErrorCode#LIMIT_EXCEEDED} if it is too large or too many are loaded
     */
    LoadedWorker load(WorkerCode code);

    /**
     * The Worker that this binding has cached under the id. Only if there is none is the code asked for, on this thread,
     * and loaded. A failure of either is thrown by each call to the result's stubs, and is not cached.
     */
    LoadedWorker get(String id, Supplier<WorkerCode> code);
}
