package dev.cellj.api.workflow;

import dev.cellj.api.Action;
import dev.cellj.api.Task;
import dev.cellj.api.TypeOf;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * The durable operations of one workflow instance. A step is known by its name, of up to 256 characters, and by how
 * often that has come before, so a loop may repeat one. A result is copied as by a stub, and has up to 1 MiB.
 *
 * <p>A wait frees its thread by throwing an {@link Error}. Catching that changes nothing: every later step throws it again.
 */
public interface Steps {
    String instanceId();

    /** When the instance was created. */
    Instant createdAt();

    /** Runs the work, with {@linkplain StepOptions#defaults retries}, unless its result is already stored. */
    default <T> T run(String name, Class<T> type, Callable<T> work) {
        return run(name, TypeOf.of(type), work);
    }

    /** As {@link #run(String, Class, Callable)}, for a generic type. */
    default <T> T run(String name, TypeOf<T> type, Callable<T> work) {
        return run(name, type, StepOptions.defaults(), work);
    }

    /** As {@link #run(String, Class, Callable)}, with no result. */
    default void run(String name, Action work) {
        run(name, StepOptions.defaults(), work);
    }

    /** As {@link #run(String, TypeOf, StepOptions, Callable)}, with no result. */
    default void run(String name, StepOptions options, Action work) {
        run(name, Boolean.class, options, () -> {
            work.run();
            return true;
        });
    }

    /** As {@link #run(String, TypeOf, StepOptions, Callable)}, for a plain type. */
    default <T> T run(String name, Class<T> type, StepOptions options, Callable<T> work) {
        return run(name, TypeOf.of(type), options, work);
    }

    /**
     * Runs the work until it succeeds, and returns once its result is durable. Work whose result was not stored before a
     * crash runs again, so its effects must bear repeating.
     *
     * @throws StepException once it has failed for good
     */
    <T> T run(String name, TypeOf<T> type, StepOptions options, Callable<T> work);

    /** Waits for up to 365 days without holding a thread. The deadline is stored once, so a resume never extends it. */
    void sleep(String name, Duration duration);

    /** As {@link #sleep}. A time that has passed is no wait. */
    void sleepUntil(String name, Instant time);

    /** As {@link #waitForEvent(String, String, TypeOf, Duration)}, for 24 hours. */
    default <T> T waitForEvent(String name, String eventType, Class<T> payloadType) {
        return waitForEvent(name, eventType, payloadType, Duration.ofDays(1));
    }

    /** As {@link #waitForEvent(String, String, TypeOf, Duration)}, for a plain type. */
    default <T> T waitForEvent(String name, String eventType, Class<T> payloadType, Duration timeout) {
        return waitForEvent(name, eventType, TypeOf.of(payloadType), timeout);
    }

    /**
     * Takes the oldest event of that type, waiting for one as {@link #sleep} does, and gives its payload.
     *
     * @throws EventTimeoutException if none was sent in time
     */
    <T> T waitForEvent(String name, String eventType, TypeOf<T> payloadType, Duration timeout);

    /**
     * Starts a branch, whose steps run beside the caller's and are counted apart from them. The instance ends only when all
     * its branches have, and fails if one that is never joined throws. Up to 5,000 may be unfinished.
     */
    <T extends @Nullable Object> Task<T> async(Callable<T> branch);

    /** As {@link #async(Callable)}, with no result. */
    default Task<?> async(Action branch) {
        return async(() -> {
            branch.run();
            return true;
        });
    }

    /** As {@link #compensate(String, StepOptions, Action)}, with the default retries. */
    default void compensate(String name, Action undo) {
        compensate(name, StepOptions.defaults(), undo);
    }

    /** Has {@code undo} run as a step if the workflow throws after this point. The last to be given runs first. */
    void compensate(String name, StepOptions options, Action undo);
}
