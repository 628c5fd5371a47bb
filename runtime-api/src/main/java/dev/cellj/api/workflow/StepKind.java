package dev.cellj.api.workflow;

/** Which method of {@link Steps} made a step. */
public enum StepKind {
    RUN,
    SLEEP,
    EVENT,
    COMPENSATION
}
