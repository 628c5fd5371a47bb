package dev.cellj.api.workflow;

import java.util.Optional;

/**
 * Where an instance stands.
 *
 * @param output its result once it is complete, as maps, lists and scalars; {@link WorkflowInstance#output} has types
 * @param error what it threw, from when its compensations begin
 */
public record WorkflowStatus(State state, Optional<Object> output, Optional<Failure> error) {
    /** An instance's state. */
    public enum State {
        /** It is due to run, but its Worker is not deployed, or already runs as many as it may. */
        QUEUED,
        RUNNING,
        /** For a sleep, a retry or an event. */
        WAITING,
        /** It pauses when its running steps have ended. */
        WAITING_FOR_PAUSE,
        PAUSED,
        COMPLETE,
        ERRORED,
        TERMINATED;

        public boolean hasEnded() {
            return this == COMPLETE || this == ERRORED || this == TERMINATED;
        }
    }
}
