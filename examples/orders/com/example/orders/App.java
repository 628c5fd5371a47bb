package com.example.orders;

import dev.cellj.api.Env;
import dev.cellj.api.ExecutionContext;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.Worker;
import dev.cellj.api.queue.Message;
import dev.cellj.api.queue.MessageBatch;
import dev.cellj.api.queue.QueueConsumer;
import dev.cellj.api.web.Call;
import dev.cellj.api.web.Router;
import dev.cellj.api.workflow.WorkflowBinding;
import dev.cellj.api.workflow.WorkflowInstance;
import java.util.Map;
import java.util.function.Function;

/** Starts and steers orders, and delivers their notices. */
public final class App implements Worker, QueueConsumer<Order.Notice> {
    private static final Router<Env> ROUTES = Router.<Env>create()
            .put("/orders/{id}", App::place)
            .get("/orders/{id}", (env, call) -> withOrder(env, call, order -> Response.json(order.status())))
            .post(
                    "/orders/{id}/decision",
                    (env, call) -> withOrder(env, call, order -> {
                        order.sendEvent(
                                Order.Decision.EVENT, call.request().body().json(Order.Decision.class));
                        return Response.status(202);
                    }))
            .get(
                    "/customers/{name}",
                    (env, call) ->
                            Response.json(Account.of(call.param("name"), env).statement()));

    @Override
    public Response fetch(Request request, Env env, ExecutionContext ctx) throws Exception {
        return ROUTES.route(env, request);
    }

    @Override
    public void queue(MessageBatch<Order.Notice> batch, Env env, ExecutionContext ctx) {
        for (Message<Order.Notice> message : batch) {
            Account.of(message.body().customer(), env).deliver(message.body());
            // If a later one throws, this one is not delivered again.
            message.ack();
        }
    }

    /** The client picks the id, so it can repeat a request whose answer it has missed. */
    private static Response place(Env env, Call call) {
        boolean isNew = !orders(env)
                .createBatch(Map.of(call.param("id"), call.request().body().json(Order.class)))
                .isEmpty();
        return Response.status(isNew ? 201 : 200);
    }

    private static Response withOrder(Env env, Call call, Function<WorkflowInstance, Response> answer) {
        return orders(env)
                .find(call.param("id"))
                .map(answer)
                .orElseGet(() -> Response.text("There is no such order.\n").withStatus(404));
    }

    private static WorkflowBinding orders(Env env) {
        return env.get("ORDERS", WorkflowBinding.class);
    }
}
