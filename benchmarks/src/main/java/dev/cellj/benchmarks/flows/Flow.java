package dev.cellj.benchmarks.flows;

import dev.cellj.api.Env;
import dev.cellj.api.workflow.Steps;
import dev.cellj.api.workflow.Workflow;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** Adds one in each step, and may sleep after each. */
final class Flow implements Workflow<Flow.Params, Integer> {
    static final AtomicLong FINISHED = new AtomicLong();
    static final AtomicLong SLEEPS = new AtomicLong();

    record Params(int steps, int sleepMillis) {}

    @Override
    public Integer run(Params params, Steps steps, Env env) {
        int total = 0;
        for (int i = 0; i < params.steps; i++) {
            int before = total;
            total = steps.run("add", Integer.class, () -> before + 1);
            if (params.sleepMillis > 0) {
                SLEEPS.incrementAndGet();
                steps.sleep("rest", Duration.ofMillis(params.sleepMillis));
            }
        }
        if (total == params.steps) {
            FINISHED.incrementAndGet();
        }
        return total;
    }
}
