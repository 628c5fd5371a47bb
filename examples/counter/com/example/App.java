package com.example;

import dev.cellj.api.Env;
import dev.cellj.api.ExecutionContext;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.Worker;

public final class App implements Worker {
    @Override
    public Response fetch(Request request, Env env, ExecutionContext ctx) {
        Counter counter = env.cells("COUNTER", Counter.class)
                .getByName(request.query("name").orElse("world"));
        return Response.text(Long.toString(counter.increment()));
    }
}
