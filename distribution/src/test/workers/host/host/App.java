package host;

import dev.cellj.api.Entrypoint;
import dev.cellj.api.Env;
import dev.cellj.api.ExecutionContext;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.Worker;
import dev.cellj.api.loader.Isolate;
import dev.cellj.api.loader.Tail;
import dev.cellj.api.loader.WorkerCode;
import dev.cellj.api.loader.WorkerLoader;
import java.util.concurrent.CompletableFuture;

/** Loads a Worker that fetches from this very node. */
public final class App implements Worker {
    private static final CompletableFuture<Tail.Event> EVENT = new CompletableFuture<>();
    private static final String SOURCE = """
            import dev.cellj.api.*;
            class Main implements Worker {
                public Response fetch(Request request, Env env, ExecutionContext ctx) {
                    System.out.println("asking");
                    Response pong = ctx.fetch(Request.get(request.url().replace("/load", "/ping")));
                    return Response.json(java.util.List.of(pong.body().text()));
                }
            }
            """;

    @Override
    public Response fetch(Request request, Env env, ExecutionContext ctx) {
        return switch (request.path()) {
            case "/load" -> {
                WorkerCode code = WorkerCode.ofSource("Main", SOURCE)
                        .withIsolate(Isolate.THREAD)
                        .withHostNetwork()
                        .withTail(ctx.exports(Listener.class, Tail.class, null));
                yield env.get("LOADER", WorkerLoader.class)
                        .get("one", () -> code)
                        .entrypoint()
                        .fetch(request);
            }
            case "/tail" ->
                Response.text(EVENT.join().outcome() + " " + EVENT.join().logs());
            default -> Response.text("pong");
        };
    }

    public record Listener() implements Entrypoint, Tail {
        @Override
        public void tail(Event event) {
            EVENT.complete(event);
        }
    }
}
