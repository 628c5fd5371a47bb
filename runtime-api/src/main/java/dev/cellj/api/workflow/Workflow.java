package dev.cellj.api.workflow;

import dev.cellj.api.Env;
import org.jspecify.annotations.Nullable;

/**
 * A durable procedure. Every resume makes a new object and runs it from the top, and finished steps return their stored
 * results. So code outside steps must do the same each time, and have no effects.
 *
 * <p>Its constructor takes any of {@link Env}, {@link dev.cellj.api.ExecutionContext} and injected bindings.
 *
 * @param <P> its parameters
 * @param <R> its result
 */
public interface Workflow<P extends @Nullable Object, R extends @Nullable Object> {
    /** If this throws, the compensations run, and the instance ends as errored. */
    R run(P params, Steps steps, Env env) throws Exception;
}
