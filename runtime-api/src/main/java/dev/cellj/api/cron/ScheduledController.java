package dev.cellj.api.cron;

import java.time.Instant;

/** Describes one run of a {@link ScheduledHandler}. Thread-safe. */
public interface ScheduledController {
    /** The expression, as the manifest has it. */
    String cron();

    /** The occurrence, even if the run is late or a retry. */
    Instant scheduledTime();

    /**
     * Makes this the occurrence's last run, even if it throws or its node crashes. Returns once that is durable, so what
     * follows the call happens at most once.
     *
     * @throws dev.cellj.api.CellJException if that cannot be promised
     */
    void noRetry();
}
