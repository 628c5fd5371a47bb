package dev.cellj.workflows;

import dev.cellj.api.TypeOf;
import dev.cellj.api.workflow.StepKind;
import dev.cellj.api.workflow.WorkflowInstance;
import dev.cellj.api.workflow.WorkflowStatus;
import dev.cellj.spi.binding.PluginScope;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An instance as one caller has it. */
record InstanceHandle(Address address, Instance cell, PluginScope scope) implements WorkflowInstance {
    @Override
    public String id() {
        return address.id();
    }

    @Override
    public WorkflowStatus status() {
        Instance.Status status = cell.status();
        return new WorkflowStatus(
                status.state(), status.output().flatMap(output -> output.plain(scope.conversions())), status.error());
    }

    @SuppressWarnings("unchecked") // It is read into that type.
    @Override
    public <T> Optional<T> output(TypeOf<T> type) {
        return cell.status()
                .output()
                .flatMap(output -> Optional.ofNullable((T) output.read(type.type(), scope.conversions())));
    }

    @Override
    public void sendEvent(String type, @Nullable Object payload) {
        cell.sendEvent(Branch.checkName(type), Payload.of(payload, scope.conversions()));
    }

    @Override
    public void pause() {
        cell.pause();
    }

    @Override
    public void resume() {
        cell.resume();
    }

    @Override
    public void terminate() {
        cell.terminate();
    }

    @Override
    public void restart() {
        cell.restart(Optional.empty());
    }

    @Override
    public void restart(String step, int count, StepKind kind) {
        cell.restart(Optional.of(new Instance.From(step, count, kind)));
    }

    @Override
    public void delete() {
        Address.indexOf(address.workflow(), scope).delete(address.id());
    }

    @Override
    public String toString() {
        return address.toString();
    }
}
