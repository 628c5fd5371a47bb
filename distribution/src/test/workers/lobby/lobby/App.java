package lobby;

import dev.cellj.api.Env;
import dev.cellj.api.ExecutionContext;
import dev.cellj.api.Fetcher;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.Worker;

/** Passes each request to the cell that it names. */
public final class App implements Worker {
    @Override
    public Response fetch(Request request, Env env, ExecutionContext ctx) {
        return env.cells("LOBBY", Fetcher.class)
                .getByName(request.query("cell").orElseThrow())
                .fetch(request);
    }
}
