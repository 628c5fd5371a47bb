package com.example.limited;

import dev.cellj.api.Env;
import dev.cellj.api.ExecutionContext;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.Worker;

public final class App implements Worker {
    @Override
    public Response fetch(Request request, Env env, ExecutionContext ctx) {
        String user = request.query("user").orElse("guest");
        return env.get("PER_USER", Limiter.class).allow(user)
                ? Response.text("Hello, " + user)
                : Response.text("Slow down").withStatus(429);
    }

    /** The Worker's view of the binding: it needs none of the plugin's classes. */
    public interface Limiter {
        boolean allow(String key);
    }
}
