package dev.cellj.workflows;

import dev.cellj.api.workflow.WorkflowStatus.State;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** What a workflow's index does. It follows its instances a moment behind, and running one never waits for it. */
interface Index {
    void put(Standing standing);

    /** Newest first. */
    List<Standing> list(Optional<State> state, Optional<Standing> after, int limit);

    /** Ends and erases the instance, if there is one. */
    void delete(String id);

    /**
     * How an instance stands.
     *
     * @param expires when it is erased, once it has ended
     */
    record Standing(String id, State state, Instant created, Optional<Instant> expires, boolean condemned) {}
}
