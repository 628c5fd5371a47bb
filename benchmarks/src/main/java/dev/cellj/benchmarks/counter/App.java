package dev.cellj.benchmarks.counter;

import dev.cellj.api.Env;
import dev.cellj.api.ExecutionContext;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.Worker;

/** Serves the same routes as its twin in {@code workerd/counter.js}. */
public final class App implements Worker {
    @Override
    public Response fetch(Request request, Env env, ExecutionContext ctx) {
        return switch (request.path()) {
            case "/hello" -> Response.text("hello");
            case "/read" -> Response.text(Long.toString(counter(request, env).read()));
            case "/increment" ->
                Response.text(Long.toString(counter(request, env).increment()));
            default -> Response.status(404);
        };
    }

    private static Counter counter(Request request, Env env) {
        return env.cells("COUNTER", Counter.class)
                .getByName(request.query("name").orElseThrow());
    }
}
