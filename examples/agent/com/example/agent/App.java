package com.example.agent;

import dev.cellj.api.Env;
import dev.cellj.api.ExecutionContext;
import dev.cellj.api.Fetcher;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.Worker;
import dev.cellj.api.web.Call;
import dev.cellj.api.web.Router;

/** Hands each request to its conversation. */
public final class App implements Worker {
    private static final Router<Env> ROUTES =
            Router.<Env>create().get("/conversations/{name}", App::forward).post("/conversations/{name}", App::forward);

    @Override
    public Response fetch(Request request, Env env, ExecutionContext ctx) throws Exception {
        return ROUTES.route(env, request);
    }

    private static Response forward(Env env, Call call) {
        return env.cells("CONVERSATIONS", Fetcher.class)
                .getByName(call.param("name"))
                .fetch(call.request());
    }
}
