package dev.cellj.api;

/**
 * A stateless handler: the {@code main} class of a manifest. One instance serves all requests, concurrently, each on a
 * virtual thread. Its fields may vanish at any time; state belongs in cells.
 */
@FunctionalInterface
public interface Worker {
    /** Answers a request, by default within 300 seconds. What it throws is logged, and answered with an error status. */
    Response fetch(Request request, Env env, ExecutionContext ctx) throws Exception;
}
