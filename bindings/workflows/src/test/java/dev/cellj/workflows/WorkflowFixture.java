package dev.cellj.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.api.Env;
import dev.cellj.api.workflow.StepOptions;
import dev.cellj.api.workflow.Steps;
import dev.cellj.api.workflow.Workflow;
import dev.cellj.api.workflow.WorkflowBinding;
import dev.cellj.api.workflow.WorkflowInstance;
import dev.cellj.api.workflow.WorkflowStatus;
import dev.cellj.api.workflow.WorkflowStatus.State;
import dev.cellj.fixtures.Eventually;
import dev.cellj.harness.PluginNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A node with a workflow whose code the test sets. */
abstract class WorkflowFixture {
    static final StepOptions ONCE = StepOptions.defaults().retries(0);
    static volatile Code code;

    /** What the code has done, in order. */
    final List<String> trace = new CopyOnWriteArrayList<>();

    PluginNode node;
    WorkflowBinding workflow;
    WorkflowService service;
    WorkflowInstance instance;

    record Order(String item, Instant placed) {}

    interface Code {
        Object run(Steps steps) throws Exception;
    }

    static final class Scripted implements Workflow<Optional<Order>, Object> {
        @Override
        public Object run(Optional<Order> params, Steps steps, Env env) throws Exception {
            return params.isPresent() ? params.get() : code.run(steps);
        }
    }

    @BeforeEach
    void startNode(@TempDir Path folder) throws IOException {
        node = PluginNode.start(new WorkflowsPlugin(), folder);
        deploy();
    }

    @AfterEach
    void stop() {
        node.close();
    }

    void deploy() throws IOException {
        workflow = node.deploy(manifest("")).get("FLOW", WorkflowBinding.class);
        service = node.service("workflows", WorkflowService.class);
    }

    static String manifest(String more) {
        return "\"workflows\": [{\"binding\": \"FLOW\", \"name\": \"flow\", \"class_name\": \"%s\"%s}]"
                .formatted(Scripted.class.getName(), more);
    }

    void start(Code body) {
        code = body;
        instance = workflow.create("one", null);
    }

    void crash() throws IOException {
        node = node.crash();
        deploy();
    }

    /** A step that leaves its name in the trace. */
    void step(Steps steps, String name) {
        steps.run(name, () -> trace.add(name));
    }

    WorkflowStatus await(State state) {
        Eventually.await(
                "the instance is " + state + ", after " + trace,
                () -> instance.status().state() == state);
        return instance.status();
    }

    void awaitTrace(String... entries) {
        Eventually.await("the trace has " + List.of(entries), () -> trace.size() >= entries.length);
        assertThat(trace).containsExactly(entries);
    }

    void advance(long seconds) {
        node.advance(Duration.ofSeconds(seconds));
    }

    Instant now() {
        return node.time().clock().instant();
    }

    List<Instance.StepSummary> steps() {
        return service.describe(new Address("flow", "one")).steps();
    }

    /** How long the last step has yet to wait, once it waits. */
    Duration remainingWait() {
        Eventually.await(
                "a step waits",
                () -> instance.status().state() == State.WAITING
                        && steps().getLast().due().filter(now()::isBefore).isPresent());
        return Duration.between(now(), steps().getLast().due().orElseThrow());
    }
}
