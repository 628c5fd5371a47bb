package dev.cellj.workflows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.cellj.api.Task;
import dev.cellj.api.workflow.EventTimeoutException;
import dev.cellj.api.workflow.Failure;
import dev.cellj.api.workflow.NonRetryableException;
import dev.cellj.api.workflow.StepException;
import dev.cellj.api.workflow.StepOptions;
import dev.cellj.api.workflow.Steps;
import dev.cellj.api.workflow.WorkflowStatus.State;
import dev.cellj.fixtures.Eventually;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StepsTest extends WorkflowFixture {
    @Test
    void acrossOneSleepTheTopRunsTwiceAndEachStepOnce() {
        Instant created = now();
        start(steps -> {
            trace.add("top");
            Order order = steps.run("before", Order.class, () -> {
                trace.add("before");
                return new Order(steps.instanceId(), steps.createdAt());
            });
            steps.sleep("nap", Duration.ofHours(3));
            step(steps, "after");
            return order;
        });

        node.advance(remainingWait());

        await(State.COMPLETE);
        assertThat(now()).isEqualTo(created.plus(Duration.ofHours(3)));
        assertThat(trace).containsExactly("top", "before", "top", "after");
        assertThat(instance.output(Order.class)).contains(new Order("one", created));
    }

    @Test
    void aLoopMayRepeatAName() {
        AtomicInteger next = new AtomicInteger();
        start(steps -> {
            List<Integer> numbers = Stream.generate(() -> steps.run("same", Integer.class, next::incrementAndGet))
                    .limit(3)
                    .toList();
            steps.sleep("same", Duration.ofSeconds(1));
            return numbers;
        });
        node.advance(remainingWait());

        assertThat(await(State.COMPLETE).output()).contains(List.of(1, 2, 3));
    }

    @Test
    void catchingEverythingBreaksNoWait() {
        start(steps -> {
            for (int i = 0; i < 2; i++) {
                try {
                    steps.sleep("nap", Duration.ofMinutes(1));
                    step(steps, "woke");
                } catch (Exception _) {
                    trace.add("exception");
                } catch (Throwable _) {
                    // Not even this may end the instance.
                }
            }
            return "end";
        });
        node.advance(remainingWait());
        assertThat(remainingWait()).isEqualTo(Duration.ofMinutes(1));
        advance(60);

        await(State.COMPLETE);
        assertThat(trace).containsExactly("woke", "woke");
    }

    @Test
    void aWaitingInstanceHasNoThreadAndLeavesMemory() {
        AtomicReference<Thread> thread = new AtomicReference<>();
        start(steps -> {
            thread.set(Thread.currentThread());
            steps.sleep("nap", Duration.ofDays(1));
            return 1;
        });
        await(State.WAITING);

        Eventually.await("its thread has ended", () -> !thread.get().isAlive());
        node.advanceUntil("only the index is in memory", Duration.ofSeconds(1), () -> node.residentCells() == 1);
        node.advance(Duration.ofDays(1));
        await(State.COMPLETE);
    }

    @Test
    void aResumeKeepsTheFirstDeadlineOfASleepThatItComputesAnew() {
        Instant first = now().plusSeconds(100);
        start(steps -> {
            Task<?> other = steps.async(() -> steps.sleep("short", Duration.ofSeconds(40)));
            steps.sleepUntil("long", now().plusSeconds(100));
            other.join();
            return now();
        });
        await(State.WAITING);
        advance(40);
        Eventually.await(
                "it has resumed",
                () -> steps().stream().anyMatch(step -> step.finished().isPresent())
                        && instance.status().state() == State.WAITING);
        advance(60);

        assertThat(await(State.COMPLETE).output()).contains(first);
    }

    @ParameterizedTest
    @CsvSource({"CONSTANT, 10, 10, 10", "LINEAR, 10, 20, 30", "EXPONENTIAL, 10, 20, 40"})
    void retriesBackOffAndTheLastErrorCanBeCaught(StepOptions.Backoff backoff, int first, int second, int third) {
        start(steps -> {
            try {
                return steps.run(
                        "flaky", String.class, StepOptions.defaults().retries(3).backoff(backoff), () -> {
                            trace.add("try");
                            throw new IOException("no " + trace.size());
                        });
            } catch (StepException e) {
                return e.failure();
            }
        });
        for (int seconds : List.of(first, second, third)) {
            assertThat(remainingWait()).isEqualTo(Duration.ofSeconds(seconds));
            advance(seconds);
        }

        await(State.COMPLETE);
        assertThat(instance.output(Failure.class)).contains(new Failure("java.io.IOException", "no 4"));
        assertThat(StepOptions.defaults())
                .isEqualTo(new StepOptions(
                        5, Duration.ofSeconds(10), StepOptions.Backoff.EXPONENTIAL, Duration.ofMinutes(10)));
        assertThat(StepOptions.defaults().delayAfter(10_000)).isEqualTo(StepOptions.MAX_WAIT);
    }

    @Test
    void anAttemptThatTakesTooLongIsInterruptedAndHasFailed() throws Exception {
        CountDownLatch interrupted = new CountDownLatch(1);
        start(steps -> steps.run("slow", String.class, ONCE, () -> {
            trace.add("begun");
            assertThat(catchThrowable(new CountDownLatch(1)::await)).isInstanceOf(InterruptedException.class);
            interrupted.countDown();
            return "late";
        }));
        awaitTrace("begun");
        advance(599);
        assertThat(steps()).extracting(Instance.StepSummary::state).containsExactly("running");
        advance(1);

        interrupted.await();
        assertThat(await(State.ERRORED).error().orElseThrow().message())
                .contains("Step 'slow' failed", "over 600000 ms");
    }

    @Test
    void whatNoRetryCouldMendFailsAtOnce() {
        List<Function<Steps, Callable<Object>>> works = List.of(
                _ -> () -> {
                    throw new NonRetryableException("declined");
                },
                _ -> Object::new,
                _ -> () -> new byte[1 << 20],
                steps -> () -> steps.run("inner", Integer.class, () -> 1));
        start(steps -> works.stream()
                .map(work -> catchThrowable(() -> steps.run("step", Object.class, work.apply(steps)))
                        .getMessage())
                .toList());

        assertThat(await(State.COMPLETE).output().orElseThrow().toString())
                .contains("declined", "java.lang.Object", "over the limit of 1048576", "inside another step");
    }

    @Test
    void aSleepOrANamePastItsLimitFailsTheInstance() {
        start(steps -> List.of(
                catchThrowable(() -> steps.sleep("nap", Duration.ofDays(366))).getMessage(),
                catchThrowable(() -> step(steps, "n".repeat(257))).getMessage()));

        assertThat(await(State.COMPLETE).output().orElseThrow().toString()).contains("366 days", "1 to 256");
    }

    @Test
    void afterACrashItGoesOnUnaskedFromItsLastStoredStep() throws IOException {
        AtomicBoolean crashed = new AtomicBoolean();
        start(steps -> {
            step(steps, "stored");
            steps.run("cut", () -> {
                boolean again = crashed.get();
                trace.add("cut");
                new CountDownLatch(again ? 0 : 1).await();
            });
            step(steps, "last");
            return 1;
        });
        awaitTrace("stored", "cut");
        crashed.set(true);

        crash();
        advance(5);

        awaitTrace("stored", "cut", "cut", "last");
    }

    @Test
    void eventsQueueByTypeAndAreEachTakenOnceInOrder() {
        start(steps -> Stream.of("go", "n", "n", "n")
                .map(type -> steps.waitForEvent("wait", type, Integer.class))
                .toList());
        instance.sendEvent("n", 1);
        instance.sendEvent("n", 2);
        assertThat(remainingWait()).isEqualTo(Duration.ofDays(1));

        instance.sendEvent("go", 0);
        Eventually.await("it waits again", () -> steps().size() == 4);
        service.sendEvent(new Address("flow", "one"), "n", "3");

        assertThat(await(State.COMPLETE).output()).contains(List.of(0, 1, 2, 3));
    }

    @Test
    void anEventAfterTheDeadlineDoesNotCount() throws IOException {
        start(steps -> {
            try {
                return steps.waitForEvent("approval", "yes", String.class, Duration.ofMinutes(1));
            } catch (EventTimeoutException e) {
                return "timed out: " + e.step();
            }
        });
        await(State.WAITING);
        node.undeploy("app");
        advance(61);
        service.sendEvent(new Address("flow", "one"), "yes", "\"late\"");
        deploy();
        instance = workflow.get("one");

        node.advanceUntil(
                "it has resumed", Duration.ofSeconds(1), () -> instance.status().state() != State.QUEUED);
        await(State.COMPLETE);
        assertThat(instance.output(String.class)).contains("timed out: approval");
    }

    @Test
    void branchesRunAtOnceAndKeepTheirOwnResults() {
        CountDownLatch allRunning = new CountDownLatch(20);
        start(steps -> IntStream.range(0, 20)
                .mapToObj(i -> steps.async(() -> {
                    int result = steps.run("same", Integer.class, () -> {
                        allRunning.countDown();
                        allRunning.await();
                        return i;
                    });
                    steps.sleep("nap", Duration.ofSeconds(9));
                    return result;
                }))
                .toList()
                .stream()
                .map(Task::join)
                .toList());
        await(State.WAITING);
        advance(9);

        assertThat(await(State.COMPLETE).output())
                .contains(IntStream.range(0, 20).boxed().toList());
    }

    @Test
    void aSleepEndsWhileAnotherBranchsStepRuns() {
        CountDownLatch woke = new CountDownLatch(1);
        start(steps -> {
            trace.add("top");
            Task<?> slow = steps.async(() -> steps.run("slow", () -> woke.await()));
            steps.sleep("nap", Duration.ofSeconds(2));
            steps.run("free", woke::countDown);
            return slow.join();
        });
        Eventually.await("both have begun", () -> steps().size() == 2);
        advance(2);

        await(State.COMPLETE);
        assertThat(trace).containsExactly("top");
    }

    @Test
    void threadsOfTheWorkflowsOwnMayRunStepsOfDifferentNames() {
        start(steps -> {
            try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
                Future<?> nap = threads.submit(() -> steps.sleep("nap", Duration.ofHours(1)));
                threads.submit(() -> step(steps, "a")).get();
                Throwable shared = catchThrowable(threads.submit(() -> step(steps, "a"))::get);
                trace.add("refused");
                nap.get();
                return shared.getMessage();
            }
        });

        awaitTrace("a", "refused");
        await(State.WAITING);
        node.advance(Duration.ofHours(1));

        await(State.COMPLETE);
        assertThat(instance.output(String.class).orElseThrow()).contains("Two threads have a step 'a'");
        assertThat(trace).containsOnlyOnce("a");
    }

    @Test
    void aBranchThatFailsUnjoinedFailsTheInstance() {
        start(steps -> steps.async(() -> {
                    throw new IllegalStateException("unseen");
                })
                != null);

        assertThat(await(State.ERRORED).error()).contains(new Failure("java.lang.IllegalStateException", "unseen"));
    }

    @Test
    void aLongLoopOfShortSleepsIsNotResumedForEach() {
        start(steps -> {
            trace.add("top");
            IntStream.range(0, 100).forEach(_ -> steps.run("work", () -> {}));
            IntStream.range(0, 30).forEach(_ -> steps.sleep("tick", Duration.ofMillis(5)));
            steps.sleep("long", Duration.ofHours(1));
            return 1;
        });
        for (int i = 0; i < 30; i++) {
            node.advance(remainingWait());
        }
        assertThat(trace).hasSize(1);
        assertThat(remainingWait()).isEqualTo(Duration.ofHours(1));

        node.advanceUntil("only the index is in memory", Duration.ofSeconds(1), () -> node.residentCells() == 1);
    }

    @Test
    void aMinuteOutsideAnyStepFailsTheInstanceAndFreesItsThreads() {
        List<Thread> threads = new CopyOnWriteArrayList<>();
        Callable<Boolean> stuck = () -> {
            threads.add(Thread.currentThread());
            new CountDownLatch(1).await();
            return true;
        };
        Instant begun = now();
        start(steps -> {
            var _ = steps.async(stuck);
            return stuck.call();
        });
        Eventually.await("both are stuck", () -> threads.size() == 2);

        node.advanceUntil(
                "it has ended",
                Duration.ofSeconds(1),
                () -> instance.status().state().hasEnded());

        assertThat(now()).isAfterOrEqualTo(begun.plusSeconds(60));
        assertThat(await(State.ERRORED).error().orElseThrow().message()).contains("outside any step");
        advance(5);
        Eventually.await("its threads have ended", () -> threads.stream().noneMatch(Thread::isAlive));
    }
}
