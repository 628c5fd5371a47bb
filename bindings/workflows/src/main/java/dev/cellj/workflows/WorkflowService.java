package dev.cellj.workflows;

import dev.cellj.api.workflow.WorkflowStatus.State;
import java.util.List;
import java.util.Optional;

/** What {@code cellj workflow} asks of a node. Parameters and payloads are JSON. */
interface WorkflowService {
    /** Those that are deployed. */
    List<String> workflows();

    /** Up to 1,000, newest first. */
    List<Index.Standing> list(String workflow, Optional<State> state, Optional<Index.Standing> after, int limit);

    Instance.Description describe(Address instance);

    /** Returns the id. */
    String trigger(String workflow, Optional<String> id, String params);

    void sendEvent(Address instance, String type, String payload);

    /** Returns the state that it then has. */
    State control(Address instance, Control control);

    enum Control {
        PAUSE,
        RESUME,
        TERMINATE,
        RESTART
    }
}
