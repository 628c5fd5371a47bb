package dev.cellj.core.call;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cellj.api.Env;
import dev.cellj.api.ExecutionContext;
import dev.cellj.api.cron.ScheduledController;
import dev.cellj.api.cron.ScheduledHandler;
import dev.cellj.values.Values;
import java.util.Collections;
import org.junit.jupiter.api.Test;

class MethodTableTest {
    static final class Job implements ScheduledHandler, Runnable {
        @Override
        public void scheduled(ScheduledController controller, Env env, ExecutionContext ctx) {}

        @Override
        public void run() {}
    }

    @Test
    void callersCannotReachTheScheduledHandler() {
        Values values = new Values();
        Call call = new Call.Invoke("scheduled", Collections.nCopies(3, values.pack(null)));

        assertThatThrownBy(() -> new MethodTable(Job.class, values).dispatch(new Job(), call, null))
                .hasMessage("Job has no method scheduled/3 for callers. Its interfaces have: [run/0].");
    }
}
