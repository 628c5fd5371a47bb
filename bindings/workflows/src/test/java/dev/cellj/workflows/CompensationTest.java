package dev.cellj.workflows;

import static dev.cellj.harness.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.cellj.api.ErrorCode;
import dev.cellj.api.workflow.StepException;
import dev.cellj.api.workflow.StepOptions;
import dev.cellj.api.workflow.Steps;
import dev.cellj.api.workflow.WorkflowStatus.State;
import dev.cellj.fixtures.Eventually;
import dev.cellj.harness.PluginNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompensationTest extends WorkflowFixture {
    @Test
    void finishedStepsAreUndoneLastFirstWhenALaterOneFailsForGood() {
        start(steps -> {
            undoable(steps, "a");
            undoable(steps, "b");
            steps.run("c", ONCE, () -> {
                throw new IOException("down");
            });
            undoable(steps, "never");
            return 1;
        });

        assertThat(await(State.ERRORED).error().orElseThrow().message())
                .isEqualTo("Step 'c' failed: java.io.IOException: down");
        assertThat(trace).containsExactly("a", "b", "undo b", "undo a");
    }

    @Test
    void nothingIsUndoneIfTheFailureIsCaught() {
        start(steps -> {
            undoable(steps, "a");
            return catchThrowable(() -> steps.run("b", ONCE, () -> {
                        throw new IOException();
                    }))
                    .getMessage();
        });

        await(State.COMPLETE);
        assertThat(trace).containsExactly("a");
    }

    @Test
    void compensationsAreRetriedAcrossACrashAndNoneIsRepeated() throws IOException {
        start(steps -> {
            undoable(steps, "a");
            steps.compensate("stubborn", StepOptions.defaults().retries(1), () -> {
                trace.add("stubborn");
                throw new IOException();
            });
            undoable(steps, "b");
            throw new IllegalStateException("gave up at " + now());
        });
        Duration wait = remainingWait();
        Instant failedAt = now();

        crash();
        instance = workflow.get("one");
        node.advance(wait);

        assertThat(await(State.ERRORED).error().orElseThrow().message())
                .isEqualTo("gave up at " + failedAt + " (These compensations failed too: [stubborn])");
        assertThat(trace).containsExactly("a", "b", "undo b", "stubborn", "stubborn", "undo a");
    }

    @Test
    void aStepThatIsRunningEndsAndIsUndoneAndItsBranchGoesNoFurther() {
        CountDownLatch begun = new CountDownLatch(1);
        start(steps -> {
            var _ = steps.async(() -> steps.sleep("nap", Duration.ofDays(1)));
            var _ = steps.async(() -> {
                steps.run("slow", () -> {
                    begun.countDown();
                    Eventually.await(
                            "the instance is failing",
                            () -> workflow.get("one").status().error().isPresent());
                });
                steps.compensate("undo", () -> trace.add("undo slow"));
                step(steps, "never");
            });
            begun.await();
            throw new IllegalStateException();
        });

        await(State.ERRORED);
        assertThat(trace).containsExactly("undo slow");
    }

    @Test
    void aRestartCannotKeepStepsThatHaveBeenUndone() {
        start(steps -> {
            undoable(steps, "a");
            step(steps, "b");
            throw new IllegalStateException();
        });
        await(State.ERRORED);

        assertFails(ErrorCode.BAD_REQUEST, () -> instance.restart("b"), "Restart it from the top");
        instance.restart();

        awaitTrace("a", "b", "undo a", "a", "b", "undo a");
    }

    @Test
    void anInstanceThatFailedWithNothingToUndoRestartsFromAStep() {
        start(steps -> {
            step(steps, "a");
            step(steps, "b");
            throw new IllegalStateException();
        });
        await(State.ERRORED);

        instance.restart("b");

        awaitTrace("a", "b", "b");
    }

    @Test
    void aFullDatabaseFailsTheStepOrElseTheInstanceAndRepeatsNothing(@TempDir Path folder) throws IOException {
        node.close();
        node = PluginNode.start(List.of(new WorkflowsPlugin()), Map.of("SQL_MAX_DATABASE_BYTES", "1048576"), folder);
        deploy();
        byte[] large = new byte[600_000];
        start(steps -> {
            steps.run("fits", byte[].class, () -> large);
            try {
                steps.run("overflows", byte[].class, () -> large);
            } catch (StepException e) {
                trace.add(e.step());
            }
            return large;
        });

        assertThat(await(State.ERRORED).error().orElseThrow().message()).contains("CELLJ_SQL_MAX_DATABASE_BYTES");
        assertThat(trace).containsExactly("overflows");
    }

    private void undoable(Steps steps, String name) {
        step(steps, name);
        steps.compensate("undo", () -> trace.add("undo " + name));
    }
}
