package loading;

import dev.cellj.api.Env;
import dev.cellj.api.ExecutionContext;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.Worker;
import dev.cellj.api.loader.Isolate;
import dev.cellj.api.loader.LoadedWorker;
import dev.cellj.api.loader.WorkerCode;
import dev.cellj.api.loader.WorkerLoader;

/** Loads the code in a request's body, and passes on its answer. */
public final class App implements Worker {
    @Override
    public Response fetch(Request request, Env env, ExecutionContext ctx) {
        WorkerLoader loader = env.get("LOADER", WorkerLoader.class);
        Request call = Request.get(request.url());
        return switch (request.path()) {
            case "/source" -> loadAndCall(loader, WorkerCode.ofSource("number.Main", request.body().text()), call);
            case "/jar" -> loadAndCall(loader, WorkerCode.ofJar(request.body().bytes()), call);
            case "/deployed-loop" -> new Loop().fetch(call, env, ctx);
            case "/loaded-loop" -> {
                WorkerCode code = WorkerCode.ofSource("loading.Loop", request.body().text());
                yield loader.get("loop", () -> code).entrypoint().fetch(call);
            }
            default -> Response.text("No such path.").withStatus(404);
        };
    }

    private static Response loadAndCall(WorkerLoader loader, WorkerCode code, Request call) {
        Isolate isolate = Isolate.valueOf(call.query("isolate").orElseThrow());
        try (LoadedWorker worker = loader.load(code.withIsolate(isolate))) {
            return worker.entrypoint().fetch(call);
        }
    }
}
