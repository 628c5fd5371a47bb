package dev.cellj.benchmarks.counter;

import dev.cellj.api.Env;
import dev.cellj.api.ExecutionContext;
import dev.cellj.api.Fetcher;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.Worker;

/** Serves the same routes as its twin in {@code workerd/counter.js}. */
public final class App implements Worker {
    @Override
    public Response fetch(Request request, Env env, ExecutionContext ctx) throws Exception {
        return switch (request.path()) {
            case "/hello" -> Response.text("hello");
            case "/read" -> number(counter(request, env).read());
            case "/increment" -> number(counter(request, env).increment());
            case "/order" ->
                counter(request, env).echo(Order.SAMPLE).resembles(Order.SAMPLE)
                        ? Response.text("same")
                        : Response.status(500);
            case "/visit" -> number(counter(request, env).visit());
            case "/visit-room" ->
                number(cell(request, env, "ROOM", Visited.class).visit());
            case "/echo" -> cell(request, env, "ECHO", Fetcher.class).fetch(request);
            case "/room" -> cell(request, env, "ROOM", Fetcher.class).fetch(request);
            case "/collect" -> {
                System.gc();
                yield number(0);
            }
            default -> Response.status(404);
        };
    }

    private static Response number(long value) {
        return Response.text(Long.toString(value));
    }

    private static Counter counter(Request request, Env env) {
        return cell(request, env, "COUNTER", Counter.class);
    }

    private static <T> T cell(Request request, Env env, String binding, Class<T> type) {
        return env.cells(binding, type).getByName(request.query("name").orElseThrow());
    }
}
