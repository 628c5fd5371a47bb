package dev.cellj.api.workflow;

/** Starts and finds the instances of one workflow. */
public interface WorkflowBinding {
    /** Starts an instance, and returns once it is durable. Throws if the id is in use. */
    WorkflowInstance create(String id, Object params);

    /** Finds an instance. Throws if the id is unknown. */
    WorkflowInstance get(String id);
}
