package nightly;

import dev.cellj.api.Env;
import dev.cellj.api.ExecutionContext;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.Worker;
import dev.cellj.api.cron.ScheduledController;
import dev.cellj.api.cron.ScheduledHandler;

public final class App implements Worker, ScheduledHandler {
    private volatile String last = "none";

    @Override
    public Response fetch(Request request, Env env, ExecutionContext ctx) {
        return Response.text(last);
    }

    @Override
    public void scheduled(ScheduledController controller, Env env, ExecutionContext ctx) {
        if (controller.cron().contains("FEB")) {
            throw new IllegalStateException("out of paper");
        }
        ctx.waitUntil(() -> last = controller.cron());
    }
}
