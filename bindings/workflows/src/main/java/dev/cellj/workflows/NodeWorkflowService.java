package dev.cellj.workflows;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.workflow.WorkflowBinding;
import dev.cellj.api.workflow.WorkflowStatus.State;
import dev.cellj.spi.binding.Caller;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** The node's end of {@code cellj workflow}. */
record NodeWorkflowService(Caller caller, RandomGenerator random) implements WorkflowService {
    @Override
    public List<String> workflows() {
        return caller.offered(Definition.class).keySet().stream().sorted().toList();
    }

    @Override
    public List<Index.Standing> list(
            String workflow, Optional<State> state, Optional<Index.Standing> after, int limit) {
        Optional<Index> index =
                caller.cells(WorkflowIndexCell.class, Index.class).find(workflow);
        if (index.isEmpty()) {
            var _ = definitionOf(workflow);
        }
        return index.map(found -> found.list(state, after, limit)).orElse(List.of());
    }

    @Override
    public Instance.Description describe(Address instance) {
        return existing(instance).describe();
    }

    @Override
    public String trigger(String workflow, Optional<String> id, String params) {
        Payload checked = definitionOf(workflow).checked(Payload.ofJson(params));
        Address address =
                id.map(given -> new Address(workflow, given)).orElseGet(() -> Address.withRandomId(workflow, random));
        if (!address.stub(caller).create(checked, WorkflowBinding.RETENTION)) {
            throw address.inUse();
        }
        return address.id();
    }

    @Override
    public void sendEvent(Address instance, String type, String json) {
        Payload payload = Payload.ofJson(json);
        var _ = payload.plain(caller.conversions());
        existing(instance).sendEvent(Branch.checkName(type), payload);
    }

    @Override
    public State control(Address instance, Control control) {
        Instance cell = existing(instance);
        switch (control) {
            case PAUSE -> cell.pause();
            case RESUME -> cell.resume();
            case TERMINATE -> cell.terminate();
            case RESTART -> cell.restart(Optional.empty());
        }
        return cell.status().state();
    }

    private Instance existing(Address instance) {
        return instance.find(caller).orElseThrow(instance::unknown);
    }

    private Definition definitionOf(String workflow) {
        Definition definition = caller.offered(Definition.class).get(workflow);
        if (definition == null) {
            throw new CellJException(
                    ErrorCode.BAD_REQUEST,
                    "No running Worker has a workflow '%s'. They have: %s."
                            .formatted(workflow, workflows().isEmpty() ? "none" : String.join(", ", workflows())));
        }
        return definition;
    }
}
