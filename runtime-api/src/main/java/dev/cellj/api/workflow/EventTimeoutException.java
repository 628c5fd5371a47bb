package dev.cellj.api.workflow;

/** The event that a step waited for was not sent in time. */
public final class EventTimeoutException extends StepException {
    public EventTimeoutException(String step, Failure failure) {
        super(step, failure);
    }
}
