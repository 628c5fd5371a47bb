package dev.cellj.workflows;

import dev.cellj.api.workflow.Failure;
import dev.cellj.api.workflow.StepKind;
import dev.cellj.api.workflow.WorkflowStatus.State;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** What an instance's cell does. All but {@link #create}, {@link #exists} and {@link #condemn} throw if it has no instance. */
interface Instance {
    /** False if the id is in use. */
    boolean create(Payload params, Duration retention);

    boolean exists();

    Status status();

    Description describe();

    void sendEvent(String type, Payload payload);

    void pause();

    void resume();

    void terminate();

    void restart(Optional<From> from);

    /**
     * Ends the instance for good if it is past its retention, or in any case if that is asked. The cell then refuses
     * everything until the index has erased it.
     *
     * @return how it now stands; empty if there is none
     */
    Optional<Index.Standing> condemn(boolean inAnyCase);

    record From(String step, int count, StepKind kind) {}

    record Status(State state, Optional<Payload> output, Optional<Failure> error) {}

    /**
     * An instance for a person to read.
     *
     * @param steps the last thousand, and those that are running
     */
    record Description(
            String id,
            State state,
            Instant created,
            Optional<Object> params,
            Optional<Object> output,
            Optional<Failure> error,
            List<StepSummary> steps) {}

    /**
     * A step for a person to read.
     *
     * @param due when its sleep, its wait or the delay before its retry ends
     * @param result unless it is over 1 KiB
     */
    record StepSummary(
            String branch,
            String name,
            int count,
            StepKind kind,
            String state,
            int attempts,
            Instant started,
            Optional<Instant> finished,
            Optional<Instant> due,
            Optional<Object> result,
            Optional<Failure> error) {
        boolean isSameStep(StepSummary other) {
            return key().equals(other.key());
        }

        private StepKey key() {
            return new StepKey(branch, name, kind, count);
        }
    }
}
