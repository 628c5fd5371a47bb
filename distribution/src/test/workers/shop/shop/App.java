package shop;

import dev.cellj.api.Env;
import dev.cellj.api.ExecutionContext;
import dev.cellj.api.Fetcher;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.Worker;

/** Shares no class with the Worker that it calls. */
public final class App implements Worker {
    record Receipt(String customer, String item) {}

    interface Orders {
        Receipt order(String item);
    }

    @Override
    public Response fetch(Request request, Env env, ExecutionContext ctx) {
        return request.path().equals("/order")
                ? Response.text(env.get("ORDERS", Orders.class).order("tea").toString())
                : env.get("STOCK", Fetcher.class).fetch(request);
    }
}
