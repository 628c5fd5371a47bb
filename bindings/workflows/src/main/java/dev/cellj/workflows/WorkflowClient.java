package dev.cellj.workflows;

import dev.cellj.api.workflow.WorkflowBinding;
import dev.cellj.api.workflow.WorkflowInstance;
import dev.cellj.spi.binding.Caller;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;

/** A workflow as one caller has it. */
record WorkflowClient(Definition definition, Caller caller, RandomGenerator random) implements WorkflowBinding {
    private static final int MAX_BATCH = 100;

    @Override
    public WorkflowInstance create(@Nullable Object params) {
        return create(Address.withRandomId(definition.name(), random).id(), params);
    }

    @Override
    public WorkflowInstance create(String id, @Nullable Object params, Duration retention) {
        if (retention.isNegative() || retention.compareTo(RETENTION) > 0) {
            throw new IllegalArgumentException("An instance is kept for 0 to " + RETENTION.toDays() + " days.");
        }
        Address address = addressOf(id);
        if (!address.stub(caller).create(payloadOf(params), retention)) {
            throw address.inUse();
        }
        return handleOf(address);
    }

    @Override
    public List<WorkflowInstance> createBatch(Map<String, ?> instances) {
        Map<Address, Payload> checked = new LinkedHashMap<>();
        addressesOf(instances.keySet())
                .forEach(address -> checked.put(address, payloadOf(instances.get(address.id()))));
        return atOnce(
                        checked.keySet(),
                        address -> address.stub(definition.scope())
                                .create(Objects.requireNonNull(checked.get(address)), RETENTION))
                .stream()
                .map(this::handleOf)
                .toList();
    }

    @Override
    public WorkflowInstance get(String id) {
        return find(id).orElseThrow(addressOf(id)::unknown);
    }

    @Override
    public Optional<WorkflowInstance> find(String id) {
        Address address = addressOf(id);
        return address.find(caller).map(_ -> handleOf(address));
    }

    @Override
    public void deleteBatch(Collection<String> ids) {
        var _ = atOnce(addressesOf(ids), address -> {
            Address.indexOf(address.workflow(), definition.scope()).delete(address.id());
            return true;
        });
    }

    /** Each is a cell of its own, so their waits overlap. Returns those for which the call gave true. */
    private List<Address> atOnce(Collection<Address> addresses, Predicate<Address> call) {
        return caller.outbound(
                "A batch of workflow instances",
                () -> addresses.stream()
                        .gather(Gatherers.mapConcurrent(
                                MAX_BATCH, address -> Optional.of(address).filter(call)))
                        .flatMap(Optional::stream)
                        .toList());
    }

    private List<Address> addressesOf(Collection<String> ids) {
        if (ids.size() > MAX_BATCH) {
            throw new IllegalArgumentException(
                    "A batch takes up to %d instances, not %d.".formatted(MAX_BATCH, ids.size()));
        }
        return ids.stream().map(this::addressOf).toList();
    }

    private Address addressOf(String id) {
        return new Address(definition.name(), id);
    }

    private Payload payloadOf(@Nullable Object params) {
        return definition.checked(Payload.of(params, caller.conversions()));
    }

    private WorkflowInstance handleOf(Address address) {
        return new InstanceHandle(address, address.stub(caller), caller);
    }
}
