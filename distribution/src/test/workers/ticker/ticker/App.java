package ticker;

import dev.cellj.api.Env;
import dev.cellj.api.ExecutionContext;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.Worker;

public final class App implements Worker {
    @Override
    public Response fetch(Request request, Env env, ExecutionContext ctx) {
        Ticker cell = env.cells("TICKER", Ticker.class)
                .getByName(request.query("name").orElseThrow());
        return Response.text(Long.toString(
                switch (request.path()) {
                    case "/increment" -> cell.increment();
                    case "/tick" -> cell.startTicking();
                    default -> cell.read();
                }));
    }
}
