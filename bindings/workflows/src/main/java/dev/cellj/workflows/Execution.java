package dev.cellj.workflows;

import static java.lang.System.Logger.Level.WARNING;

import dev.cellj.api.CellContext;
import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.SqlException;
import dev.cellj.api.workflow.EventTimeoutException;
import dev.cellj.api.workflow.Failure;
import dev.cellj.api.workflow.StepKind;
import dev.cellj.api.workflow.StepOptions;
import dev.cellj.api.workflow.WorkflowStatus.State;
import dev.cellj.workflows.Journal.Entry;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One run of an instance's code from the top: the side that decides, in the cell's turns. {@link DurableSteps} asks it
 * before and after every step, from the Worker's threads, and hears the answer only once it is durable.
 *
 * <p>It is over once and for good: when every thread waits, when the instance ends, pauses or restarts, or when the cell is
 * reset. From then on it starts and stores nothing, so code that goes on running does no harm.
 */
final class Execution {
    static final Duration HEARTBEAT = Duration.ofSeconds(5);

    private static final System.Logger LOG = System.getLogger(Execution.class.getName());
    private static final int MAX_IDLE_HEARTBEATS = 12;
    /** From this many steps on a short wait keeps its thread, or the resumes of a long loop would take quadratic time. */
    private static final int STEPS_WORTH_KEEPING = 100;

    private static final Duration KEPT_PER_STEP = Duration.ofMillis(1);
    /** For the other threads of a stranger's executor to begin their steps. */
    private static final Duration KEPT_FOR_STRANGERS = Duration.ofSeconds(1);

    private final CellContext ctx;
    private final Address address;
    private final Lifecycle lifecycle;
    private final Journal journal;
    private final Definition definition;
    private final Supplier<Optional<Definition>> offered;
    private final CompletableFuture<Boolean> over = new CompletableFuture<>();
    private final Waiters waiters = new Waiters();
    private final Map<StepKey, Running> running = new LinkedHashMap<>();
    private final Set<Object> endedBranches = new HashSet<>();
    private @Nullable Instant suspendAt;
    private int idleHeartbeats;

    /** What a thread is to do. */
    sealed interface Next {
        Next ASK_AGAIN = new Await(CompletableFuture.completedFuture(true));

        record Return(Payload result) implements Next {}

        record Throw(Failure failure) implements Next {}

        record Attempt() implements Next {}

        /** Then it asks again. */
        record Await(CompletableFuture<Boolean> woken) implements Next {}

        /** The instance is failing, so the branch takes no new step. */
        record Unwind() implements Next {}
    }

    private record Running(Instant started, int attempt) {}

    Execution(
            CellContext ctx,
            Address address,
            Lifecycle lifecycle,
            Journal journal,
            Definition definition,
            Supplier<Optional<Definition>> offered) {
        this.ctx = ctx;
        this.address = address;
        this.lifecycle = lifecycle;
        this.journal = journal;
        this.definition = definition;
        this.offered = offered;
    }

    /** Completes when this is over. Any thread may use it, and complete it to end this. */
    CompletableFuture<Boolean> over() {
        return over;
    }

    boolean isOver() {
        return over.isDone();
    }

    boolean hasRunningSteps() {
        return !running.isEmpty();
    }

    boolean isWaiting() {
        return running.isEmpty() && waiters.areAll();
    }

    Next beginWork(StepKey key, boolean isStranger) {
        return begin(key, isStranger, open -> {
            if (open.filter(retry -> retry.due().isAfter(now())).isPresent()) {
                return await(isStranger, open.map(Entry.Open::due), Optional.empty());
            }
            running.put(key, new Running(now(), open.map(Entry.Open::attempts).orElse(0) + 1));
            suspendAt = null;
            return new Next.Attempt();
        });
    }

    Next succeed(StepKey key, Payload result) {
        Running step = Objects.requireNonNull(running.get(key));
        try {
            journal.succeed(key, step.started, step.attempt, result);
        } catch (SqlException e) {
            return fail(key, overflowOf(e), Optional.empty());
        }
        running.remove(key);
        reconsider();
        return new Next.Return(result);
    }

    /** The options are empty if the failure is for good. */
    Next fail(StepKey key, Failure failure, Optional<StepOptions> retries) {
        Running step = Objects.requireNonNull(running.remove(key));
        if (retries.isPresent() && offered.get().isEmpty()) {
            // A node that stops takes away what the work needs, so the attempt was cut short, as by a crash.
            reconsider();
            return Next.ASK_AGAIN;
        }
        Optional<Duration> delay = retries.filter(options -> step.attempt <= options.retries())
                .map(options -> options.delayAfter(step.attempt));
        delay.ifPresentOrElse(
                wait -> journal.retry(key, step.started, step.attempt, failure, now().plus(wait)),
                () -> journal.fail(key, step.started, step.attempt, failure));
        reconsider();
        return delay.isPresent() ? Next.ASK_AGAIN : new Next.Throw(failure);
    }

    /** A sleep or, with a type, a wait for an event. The deadline counts only the first time. */
    Next beginWait(StepKey key, boolean isStranger, Instant deadline, Optional<String> eventType) {
        return begin(key, isStranger, open -> {
            // Rounded up, so that it is never early.
            Instant due =
                    open.map(Entry.Open::due).orElse(deadline.plusNanos(999_999).truncatedTo(ChronoUnit.MILLIS));
            Optional<Payload> event = eventType.flatMap(type -> journal.takeEvent(type, due));
            if (event.isEmpty() && due.isAfter(now())) {
                if (open.isEmpty()) {
                    journal.open(key, due, eventType);
                }
                return await(isStranger, Optional.of(due), eventType);
            }
            return nextOf(
                    event.isPresent() || eventType.isEmpty()
                            ? journal.succeed(key, now(), 0, event.orElse(Payload.NOTHING))
                            : journal.fail(
                                    key,
                                    now(),
                                    0,
                                    new Failure(
                                            EventTimeoutException.class.getName(),
                                            "No event of the type '" + eventType.get() + "' came by " + due + ".")));
        });
    }

    void branchStarted() {
        waiters.branchStarted();
    }

    void branchEnded(Object branch) {
        endedBranches.add(branch);
        waiters.wakeFor(branch);
        waiters.branchEnded();
        reconsider();
    }

    Next join(Object branch, boolean isStranger) {
        return endedBranches.contains(branch)
                ? new Next.Return(Payload.NOTHING)
                : await(isStranger, Optional.empty(), Optional.of(branch));
    }

    /** The code has returned. That completes the instance, unless it failed in an earlier run. */
    void complete(Payload output) {
        if (!isFailing()) {
            lifecycle.complete(output);
            over.complete(true);
        }
    }

    /** The code has thrown. From now on only compensations start. */
    void beginFailing(Throwable thrown) {
        if (!isFailing()) {
            LOG.log(WARNING, address + " failed", thrown);
            lifecycle.setError(Optional.of(Failure.of(thrown)));
            waiters.wakeAll();
        }
    }

    /** The compensations have had their turn. */
    void endFailed(List<String> failedCompensations) {
        if (!failedCompensations.isEmpty()) {
            LOG.log(WARNING, address + " could not be undone: " + failedCompensations);
            lifecycle.setError(lifecycle
                    .get()
                    .error()
                    .map(error -> new Failure(
                            error.type(),
                            "%s (These compensations failed too: %.1000s)"
                                    .formatted(error.message(), failedCompensations))));
        }
        over.complete(true);
        lifecycle.rest(State.ERRORED);
    }

    /** Ends the instance if its database is full, since each resume would repeat the same work and fail in the same way. */
    void couldNotStore(SqlException cause) {
        Failure overflow = overflowOf(cause);
        List<String> failedCompensations =
                isFailing() ? List.of("all that were left: " + overflow.message()) : List.of();
        beginFailing(cause);
        endFailed(failedCompensations);
    }

    void eventArrived(String type) {
        wake(() -> waiters.wakeFirstFor(type, now()));
    }

    void pauseCalledOff() {
        wake(waiters::wakeAll);
    }

    /** The timer has fired. Heartbeats are counted, not timed, so that a node that was frozen fails no instance. */
    void look(boolean hasDeadlines) {
        wake(() -> waiters.wakeDue(now()));
        if (isOver()) {
            return;
        }
        idleHeartbeats = running.isEmpty() && !waiters.areAll() && hasDeadlines ? idleHeartbeats + 1 : 0;
        if (idleHeartbeats > MAX_IDLE_HEARTBEATS) {
            beginFailing(new CellJException(
                    ErrorCode.TIMED_OUT,
                    "The workflow spent a minute outside any step. Put slow work in a step, and wait with sleep."));
            endFailed(List.of());
            return;
        }
        lookBy(now().plus(HEARTBEAT));
        waiters.firstDue().ifPresent(this::lookBy);
    }

    List<Instance.StepSummary> describeRunning() {
        return running.entrySet().stream()
                .map(step -> new Instance.StepSummary(
                        step.getKey().branch(),
                        step.getKey().name(),
                        step.getKey().count(),
                        step.getKey().kind(),
                        "running",
                        step.getValue().attempt,
                        step.getValue().started,
                        Optional.empty(),
                        Optional.empty(),
                        Optional.empty(),
                        Optional.empty()))
                .toList();
    }

    private Next begin(StepKey key, boolean isStranger, Function<Optional<Entry.Open>, Next> unfinished) {
        idleHeartbeats = 0;
        Optional<Entry> entry = journal.find(key);
        if (entry.isPresent() && !(entry.get() instanceof Entry.Open)) {
            return nextOf(entry.get());
        }
        if (isFailing() && key.kind() != StepKind.COMPENSATION) {
            return new Next.Unwind();
        }
        if (lifecycle.state() == State.WAITING_FOR_PAUSE || !isCurrentCode()) {
            return await(isStranger, Optional.empty(), Optional.empty());
        }
        Optional<Failure> refusal =
                entry.isEmpty() && key.kind() != StepKind.COMPENSATION ? journal.refusal() : Optional.empty();
        return refusal.<Next>map(Next.Throw::new).orElseGet(() -> unfinished.apply(entry.map(Entry.Open.class::cast)));
    }

    private Next await(boolean isStranger, Optional<Instant> due, Optional<?> topic) {
        Next next = new Next.Await(waiters.block(isStranger, due, topic));
        reconsider();
        if (!isOver()) {
            due.ifPresent(this::lookBy);
        }
        return next;
    }

    private void wake(Runnable which) {
        which.run();
        reconsider();
    }

    /** Ends this if no step is running, and nothing else is to be gained from its threads. */
    private void reconsider() {
        if (running.isEmpty() && lifecycle.state() == State.WAITING_FOR_PAUSE) {
            over.complete(true);
            lifecycle.rest(State.PAUSED);
        } else if (!isWaiting()) {
            suspendAt = null;
        } else if (!isCurrentCode()) {
            over.complete(true);
            lifecycle.enter(State.QUEUED, now());
        } else {
            suspendWhenDue();
        }
    }

    private void suspendWhenDue() {
        if (suspendAt == null) {
            long steps = journal.size();
            suspendAt = now().plus(waiters.includeStrangers() ? KEPT_FOR_STRANGERS : Duration.ZERO)
                    .plus(KEPT_PER_STEP.multipliedBy(steps < STEPS_WORTH_KEEPING ? 0 : steps));
        }
        if (suspendAt.isAfter(now())) {
            lookBy(suspendAt);
        } else {
            over.complete(true);
            lifecycle.enter(State.WAITING, waiters.firstDue().orElse(now().plus(HEARTBEAT)));
        }
    }

    private boolean isCurrentCode() {
        return offered.get().equals(Optional.of(definition));
    }

    private boolean isFailing() {
        return lifecycle.get().error().isPresent();
    }

    private void lookBy(Instant time) {
        ctx.storage().setTimerNoLaterThan(Lifecycle.RUN_TIMER, time);
    }

    private Instant now() {
        return ctx.clock().instant();
    }

    /** Throws any error but a limit's, since a resume may get past it. */
    private static Failure overflowOf(SqlException e) {
        if (e.code() != ErrorCode.LIMIT_EXCEEDED) {
            throw e;
        }
        return Failure.of(e);
    }

    private static Next nextOf(Entry finished) {
        return finished instanceof Entry.Failed(Failure failure)
                ? new Next.Throw(failure)
                : new Next.Return(((Entry.Done) finished).result());
    }
}
