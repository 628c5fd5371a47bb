package dev.cellj.api.workflow;

import dev.cellj.api.Env;

/**
 * A durable procedure. Every resume runs it from the top, and finished steps return their stored results.
 *
 * @param <P> its parameters
 * @param <R> its result
 */
public interface Workflow<P, R> {
    R run(P params, Steps steps, Env env) throws Exception;
}
