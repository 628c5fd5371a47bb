package dev.cellj.api.workflow;

import dev.cellj.api.TypeOf;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One run of a workflow. Each change is durable when it returns. One that an instance which has ended cannot take throws
 * {@link dev.cellj.api.ErrorCode#BAD_REQUEST}. Thread-safe.
 */
public interface WorkflowInstance {
    String id();

    WorkflowStatus status();

    /** Its result, once it is complete. */
    default <T> Optional<T> output(Class<T> type) {
        return output(TypeOf.of(type));
    }

    /** As {@link #output(Class)}, for a generic type. */
    <T> Optional<T> output(TypeOf<T> type);

    /** Queues an event of up to 1 MiB for {@link Steps#waitForEvent}, which need not have begun. Up to 10,000 may wait. */
    void sendEvent(String type, @Nullable Object payload);

    /** Stops it once its running steps have ended. Its waits keep the time that they have left. */
    void pause();

    /** Lets it go on, or calls off a pause that has not begun. */
    void resume();

    /** Ends it now. Running steps are interrupted, and no compensation runs. */
    void terminate();

    /** Runs it again from the top, whether or not it has ended, forgetting its steps and events. */
    void restart();

    /** As {@link #restart(String, int, StepKind)}, from the first {@link Steps#run} of that name. */
    default void restart(String step) {
        restart(step, 1, StepKind.RUN);
    }

    /**
     * As {@link #restart()}, but keeps the steps that came before that one. Throws if it has had no such step, or if
     * its compensations have begun.
     *
     * @param count which of the steps with that name, from 1
     */
    void restart(String step, int count, StepKind kind);

    /** Ends and erases it, which frees its id. */
    void delete();
}
