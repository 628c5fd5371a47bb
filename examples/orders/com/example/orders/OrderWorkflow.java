package com.example.orders;

import dev.cellj.api.Env;
import dev.cellj.api.queue.QueueProducer;
import dev.cellj.api.workflow.Steps;
import dev.cellj.api.workflow.Workflow;
import java.time.Duration;

/** The life of one order. It may take days, and holds no thread while it waits. */
final class OrderWorkflow implements Workflow<Order, String> {
    private static final Duration TIME_TO_DECIDE = Duration.ofDays(3);

    @Override
    public String run(Order order, Steps steps, Env env) {
        String id = steps.instanceId();
        Account account = Account.of(order.customer(), env);
        QueueProducer<Order.Notice> notices = env.queue("NOTICES", Order.Notice.class);

        // Given first, since a charge that seems to fail may have gone through.
        steps.compensate("refund", () -> {
            account.refund(id);
            notices.send(new Order.Notice(order.customer(), id, "Order " + id + " is cancelled and refunded."));
        });
        steps.run("charge", () -> account.charge(id, order.cents()));

        if (!steps.waitForEvent("approval", Order.Decision.EVENT, Order.Decision.class, TIME_TO_DECIDE)
                .approved()) {
            throw new IllegalStateException("The order was rejected.");
        }

        steps.run(
                "notify",
                () -> notices.send(new Order.Notice(order.customer(), id, "Order " + id + " is on its way.")));
        return "shipped";
    }
}
