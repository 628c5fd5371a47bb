package dev.cellj.api.workflow;

/** One run of a workflow. */
public interface WorkflowInstance {
    String id();
}
