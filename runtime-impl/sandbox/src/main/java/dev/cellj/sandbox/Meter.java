package dev.cellj.sandbox;

import dev.cellj.sandbox.metering.Budget;
import dev.cellj.sandbox.metering.Tally;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The budget of one invocation of {@link CheckedCode}, shared by every thread that works for it. */
public final class Meter {
    private final Budget budget;

    /**
     * @param cpu how long loaded code may run, apart from its waits in CellJ calls
     * @param memoryBytes how much it may allocate in all, by estimate; garbage counts too
     */
    public Meter(Duration cpu, long memoryBytes) {
        this(cpu, memoryBytes, System::nanoTime);
    }

    Meter(Duration cpu, long memoryBytes, LongSupplier nanoTime) {
        budget = new Budget(cpu, memoryBytes, nanoTime);
    }

    /**
     * Runs work on this thread, and charges the loaded code that it reaches to this meter. Calls may overlap and nest.
     *
     * @throws dev.cellj.api.CellJException {@code LIMIT_EXCEEDED} once the budget is spent or the meter is stopped,
     *     whatever the work itself returned or threw
     */
    public <T extends @Nullable Object> T run(Callable<T> work) throws Exception {
        return Tally.run(budget, work);
    }

    /** Ends the loaded code within a few thousand steps. A thread that waits in a CellJ call is not woken. */
    public void stop(String why) {
        budget.stop("The loaded code was stopped: " + why);
    }

    /** Sends each line that the code prints or logs to the sink, on the code's thread. By default lines are dropped. */
    public void onOutput(Consumer<String> sink) {
        budget.onOutput(sink);
    }
}
