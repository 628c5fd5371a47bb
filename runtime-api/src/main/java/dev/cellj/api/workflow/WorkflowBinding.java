package dev.cellj.api.workflow;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Starts and finds the instances of one workflow. An id is 1 to 100 of {@code A-Za-z0-9_-}, not led by {@code -}; another
 * throws {@link dev.cellj.api.ErrorCode#BAD_REQUEST}. Parameters are copied as by a stub, and have up to 1 MiB. Thread-safe.
 */
public interface WorkflowBinding {
    /** For how long an instance is kept once it has ended, unless it asks for less. */
    Duration RETENTION = Duration.ofDays(30);

    /** As {@link #create(String, Object)}, with a random id. */
    WorkflowInstance create(@Nullable Object params);

    /** Starts an instance, and returns once it is durable. Throws {@link dev.cellj.api.ErrorCode#ALREADY_EXISTS} if the id is in use. */
    default WorkflowInstance create(String id, @Nullable Object params) {
        return create(id, params, RETENTION);
    }

    /** As {@link #create(String, Object)}, for an instance that is erased that long after it ends. */
    WorkflowInstance create(String id, @Nullable Object params, Duration retention);

    /** Starts up to 100 instances, given as parameters by id. It skips the ids that are in use, so it can be repeated. */
    List<WorkflowInstance> createBatch(Map<String, ?> instances);

    /** Finds an instance. Throws {@link dev.cellj.api.ErrorCode#NO_SUCH_CELL} if the id is unknown. */
    WorkflowInstance get(String id);

    Optional<WorkflowInstance> find(String id);

    /** Erases those of up to 100 instances that exist. */
    void deleteBatch(Collection<String> ids);
}
