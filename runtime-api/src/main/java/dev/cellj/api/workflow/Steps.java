package dev.cellj.api.workflow;

import dev.cellj.api.TypeOf;
import java.time.Duration;
import java.util.concurrent.Callable;

/** The durable operations of one workflow instance. */
public interface Steps {
    /** Runs the work, with retries, unless its result is already stored. */
    default <T> T run(String name, Class<T> type, Callable<T> work) {
        return run(name, TypeOf.of(type), work);
    }

    /** As {@link #run(String, Class, Callable)}, for a generic type. */
    <T> T run(String name, TypeOf<T> type, Callable<T> work);

    /** Waits without holding a thread. The deadline is stored once, so a resume never extends it. */
    void sleep(String name, Duration duration);
}
