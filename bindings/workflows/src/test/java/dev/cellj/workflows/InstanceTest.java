package dev.cellj.workflows;

import static dev.cellj.harness.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.cellj.api.Env;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.workflow.StepKind;
import dev.cellj.api.workflow.Steps;
import dev.cellj.api.workflow.Workflow;
import dev.cellj.api.workflow.WorkflowInstance;
import dev.cellj.api.workflow.WorkflowStatus.State;
import dev.cellj.fixtures.Eventually;
import dev.cellj.harness.PluginNode.EnvCapture;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InstanceTest extends WorkflowFixture {
    private static final Order PEAR = new Order("pear", Instant.EPOCH);

    @Test
    void anIdIsUsedOnceEvenAfterItsInstanceHasEnded() throws IOException {
        instance = workflow.create("one", PEAR);
        await(State.COMPLETE);

        assertFails(ErrorCode.ALREADY_EXISTS, () -> workflow.create("one", PEAR));
        assertFails(ErrorCode.NO_SUCH_CELL, () -> workflow.get("two"), "no instance 'two'");
        assertThat(workflow.get("one").output(Order.class)).contains(PEAR);
        assertThat(workflow.create(PEAR).id())
                .isNotEqualTo(workflow.create(PEAR).id());
        assertThat(node.admin().list("__WorkflowCell:", "", 10)).hasSize(3);
    }

    @Test
    void whatCouldNeverRunIsRefusedAtOnce() {
        Stream.of("", "-a", "a/b", "é", "a".repeat(101))
                .forEach(id -> assertFails(ErrorCode.BAD_REQUEST, () -> workflow.create(id, PEAR)));
        assertFails(ErrorCode.VALUE_MISMATCH, () -> workflow.create("one", "no order"));
        assertFails(
                ErrorCode.LIMIT_EXCEEDED, () -> workflow.create("one", new Order("p".repeat(1 << 20), Instant.EPOCH)));
        assertFails(ErrorCode.BAD_REQUEST, () -> service.trigger("flow", Optional.empty(), "{"), "Bad JSON");
        assertFails(ErrorCode.BAD_REQUEST, () -> service.trigger("typo", Optional.empty(), "null"), "They have: flow");
        assertThatIllegalArgumentException().isThrownBy(() -> workflow.deleteBatch(Collections.nCopies(101, "a")));
        assertThat(workflow.find("one")).isEmpty();
    }

    @Test
    void aManifestsMistakesStopTheDeploy() {
        assertFails(ErrorCode.BAD_MANIFEST, () -> node.deploy(manifest(", \"schedules\": []")), "schedules");
        assertFails(ErrorCode.BAD_MANIFEST, () -> node.deploy(manifest(", \"limits\": {}")), "limits");
        assertFails(
                ErrorCode.BAD_MANIFEST, () -> node.deploy(manifest(", \"script_name\": \"other\"")), "another Worker");
        assertFails(ErrorCode.BAD_MANIFEST, () -> node.deploy(manifest("").replace("Scripted", "Order")), "implements");
        assertFails(
                ErrorCode.BAD_MANIFEST,
                () -> node.deploy("rival", manifest(""), EnvCapture.class),
                "Worker 'app' already has");
    }

    @Test
    void aCommandsJsonBecomesTheWorkflowsTypes() {
        instance = workflow.get(service.trigger(
                "flow", Optional.empty(), "{\"item\": \"pear\", \"placed\": \"1970-01-01T00:00:00Z\"}"));

        await(State.COMPLETE);
        assertThat(instance.output(Order.class)).contains(PEAR);
    }

    @Test
    void aBatchSkipsIdsInUseAndTheIndexFollowsNewestFirst() {
        start(steps -> steps.waitForEvent("wait", "go", String.class));
        advance(1);

        assertThat(workflow.createBatch(new TreeMap<>(Map.of("a", PEAR, "b", PEAR, "one", PEAR))))
                .extracting(WorkflowInstance::id)
                .containsExactly("a", "b");
        Eventually.await(
                "the index has them",
                () -> listed(State.COMPLETE).equals(List.of("b", "a"))
                        && listed(State.WAITING).equals(List.of("one")));
        Index.Standing newest =
                service.list("flow", Optional.empty(), Optional.empty(), 1).getFirst();
        assertThat(service.list("flow", Optional.empty(), Optional.of(newest), 9))
                .extracting(Index.Standing::id)
                .containsExactly("a", "one");

        workflow.deleteBatch(List.of("a", "missing", "one"));
        assertThat(service.list("flow", Optional.empty(), Optional.empty(), 9))
                .extracting(Index.Standing::id)
                .containsExactly("b");
    }

    @Test
    void aPauseKeepsTheTimeThatAWaitHasLeft() throws IOException {
        start(steps -> {
            steps.sleep("nap", Duration.ofSeconds(100));
            return 1;
        });
        await(State.WAITING);
        advance(30);

        instance.pause();
        assertThat(instance.status().state()).isEqualTo(State.PAUSED);
        advance(500);
        crash();
        instance = workflow.get("one");
        instance.pause();
        instance.resume();

        assertThat(remainingWait()).isEqualTo(Duration.ofSeconds(70));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRunningStepEndsBeforeAPauseUnlessThatIsCalledOff(boolean calledOff) {
        CountDownLatch mayEnd = startSlowStep();

        instance.pause();
        assertThat(instance.status().state()).isEqualTo(State.WAITING_FOR_PAUSE);
        if (calledOff) {
            instance.resume();
        }
        mayEnd.countDown();
        if (!calledOff) {
            await(State.PAUSED);
            assertThat(trace).containsExactly("slow");
            instance.resume();
        }

        await(State.COMPLETE);
        assertThat(trace).containsExactly("slow", "next");
    }

    @Test
    void aTerminatedInstanceStartsNoMoreStepsAndTakesNoOrders() {
        startSlowStep();

        instance.terminate();

        awaitTrace("slow", "interrupted");
        assertThat(instance.status().state()).isEqualTo(State.TERMINATED);
        Stream.<Runnable>of(instance::terminate, instance::pause, instance::resume, () -> instance.sendEvent("e", 1))
                .forEach(order -> assertFails(ErrorCode.BAD_REQUEST, order::run, "is terminated"));
        assertThat(steps()).isEmpty();
    }

    @Test
    void aRestartForgetsAllStepsOrThoseFromOne() {
        start(steps -> {
            Stream.of("a", "b", "b", "c").forEach(name -> step(steps, name));
            return 1;
        });
        await(State.COMPLETE);

        assertFails(ErrorCode.BAD_REQUEST, () -> instance.restart("b", 3, StepKind.RUN), "no step 'b'");
        instance.restart("b", 2, StepKind.RUN);
        await(State.COMPLETE);
        instance.restart();
        await(State.COMPLETE);

        assertThat(String.join("", trace)).isEqualTo("abbc" + "bc" + "abbc");
    }

    @Test
    void aDeletedInstanceLeavesNothingAndFreesItsId() throws IOException {
        startSlowStep();

        instance.delete();

        awaitTrace("slow", "interrupted");
        assertThat(node.admin().list("__WorkflowCell:", "", 10)).isEmpty();
        assertFails(ErrorCode.NO_SUCH_CELL, instance::status);
        instance = workflow.create("one", PEAR);
        await(State.COMPLETE);
    }

    @Test
    void anEndedInstanceIsKeptForItsRetentionAndOneThatRunsAgainStays() {
        workflow.create("brief", PEAR, Duration.ofHours(1));
        workflow.create("usual", PEAR);
        code = steps -> trace.isEmpty()
                ? trace.add("first")
                : steps.waitForEvent("wait", "go", String.class, Duration.ofDays(99));
        instance = workflow.create("one", null, Duration.ofHours(1));
        Eventually.await("the index has them", () -> listed(State.COMPLETE).size() == 3);
        instance.restart();
        await(State.WAITING);

        node.advance(Duration.ofHours(1));
        Eventually.await(
                "one is erased",
                () -> listed(State.COMPLETE).equals(List.of("usual"))
                        && workflow.find("brief").isEmpty());
        node.advance(Duration.ofDays(30));
        Eventually.await("both are erased", () -> workflow.find("usual").isEmpty());

        await(State.WAITING);
    }

    @Test
    void aDeployTakesOverBetweenTwoSteps() throws IOException {
        CountDownLatch mayEnd = startSlowStep();
        code = steps -> {
            step(steps, "slow");
            step(steps, "new");
            return 1;
        };

        deploy();
        mayEnd.countDown();

        awaitTrace("slow", "new");
    }

    @Test
    void withoutItsWorkerAnInstanceIsQueued() throws IOException {
        start(steps -> steps.waitForEvent("wait", "go", String.class));
        await(State.WAITING);
        node.undeploy("app");

        instance.sendEvent("go", "now");
        assertThat(instance.status().state()).isEqualTo(State.QUEUED);
        deploy();
        advance(1);

        assertThat(await(State.COMPLETE).output()).contains("now");
    }

    @Test
    void anAttemptThatFailsAsItsWorkerGoesUsesUpNoRetry() throws IOException {
        CountDownLatch gone = new CountDownLatch(1);
        start(steps -> steps.run("call", String.class, ONCE, () -> {
            boolean isFirst = trace.isEmpty();
            trace.add("call");
            gone.await();
            if (isFirst) {
                throw new IOException("stopping");
            }
            return "done";
        }));
        awaitTrace("call");

        node.undeploy("app");
        gone.countDown();
        await(State.QUEUED);
        deploy();
        advance(1);

        assertThat(await(State.COMPLETE).output()).contains("done");
    }

    @Test
    void aStaticInitialiserThatThrowsStopsTheDeployWithItsCause() {
        assertFails(
                ErrorCode.BAD_MANIFEST,
                () -> node.deploy(manifest("").replace(Scripted.class.getName(), Unloadable.class.getName())),
                "NumberFormatException");
    }

    static final class Unloadable implements Workflow<String, Integer> {
        private static final int NUMBER = Integer.parseInt(Unloadable.class.getName());

        @Override
        public Integer run(String params, Steps steps, Env env) {
            return NUMBER;
        }
    }

    private CountDownLatch startSlowStep() {
        CountDownLatch mayEnd = new CountDownLatch(1);
        start(steps -> {
            steps.run("slow", () -> {
                trace.add("slow");
                if (catchThrowable(mayEnd::await) != null) {
                    trace.add("interrupted");
                }
            });
            step(steps, "next");
            return 1;
        });
        awaitTrace("slow");
        return mayEnd;
    }

    private List<String> listed(State state) {
        return service.list("flow", Optional.of(state), Optional.empty(), 10).stream()
                .map(Index.Standing::id)
                .toList();
    }
}
