package loading;

import dev.cellj.api.Env;
import dev.cellj.api.ExecutionContext;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.Worker;

/** A tight loop, which runs both as a deployed class and as loaded source. */
public final class Loop implements Worker {
    @Override
    public Response fetch(Request request, Env env, ExecutionContext ctx) {
        return Response.text(Long.toString(hash(Long.parseLong(request.query("seed").orElseThrow()))));
    }

    private static long hash(long seed) {
        long hash = seed;
        for (int i = 0; i < 100_000_000; i++) {
            hash = hash * 31 + i;
            hash ^= hash >>> 7;
        }
        return hash;
    }
}
