package dev.cellj.api.workflow;

/** A step has failed for good. It has only what was stored of the cause, so that it is the same in every resume. */
public sealed class StepException extends RuntimeException permits EventTimeoutException {
    private final String step;
    private final Failure failure;

    public StepException(String step, Failure failure) {
        super("Step '" + step + "' failed: " + failure.type() + ": " + failure.message());
        this.step = step;
        this.failure = failure;
    }

    /** The step's name. */
    public final String step() {
        return step;
    }

    /** What its last attempt threw. */
    public final Failure failure() {
        return failure;
    }
}
