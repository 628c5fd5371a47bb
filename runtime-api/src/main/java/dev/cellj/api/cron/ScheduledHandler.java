package dev.cellj.api.cron;

import dev.cellj.api.Env;
import dev.cellj.api.ExecutionContext;

/** A Worker that runs at the times which its manifest's {@code triggers.crons} give. */
public interface ScheduledHandler {
    /**
     * Runs for one occurrence of one expression. The Worker's next run waits until this one and its tasks have ended. If it
     * throws, it runs again after 4, 8, 16, 32 and 64 seconds, but not once the expression's next occurrence has come.
     */
    void scheduled(ScheduledController controller, Env env, ExecutionContext ctx) throws Exception;
}
