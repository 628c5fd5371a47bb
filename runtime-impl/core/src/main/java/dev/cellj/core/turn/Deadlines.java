package dev.cellj.core.turn;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.core.limit.Limits;
import java.time.Duration;
import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Finds what has gone on for too long in one cell, and ends it. Run by the cell's watchdog. */
final class Deadlines {
    /** An overdue handler whose turn is younger than this still yields, so an interrupt can end it. */
    private static final Duration YIELDING_TURN = Duration.ofSeconds(1);

    private final Turns turns;
    private final Limits limits;
    private long lockedTurnNanos;
    private long lockedSinceNanos;

    Deadlines(Turns turns, Limits limits) {
        this.turns = turns;
        this.limits = limits;
    }

    /** Returns whether the cell is still busy. */
    synchronized boolean enforce() {
        long now = turns.nanoTime();
        Event holder = turns.input().holder();
        if (turns.output().unprovedNanos(now) >= limits.proofDeadline().toNanos()) {
            turns.reset(
                    ErrorCode.NOT_DURABLE, "a write was not durable after " + seconds(limits.proofDeadline()), null);
        } else if (turns.exclusion().isOverdue(now, limits.exclusiveTime())) {
            turns.reset(
                    ErrorCode.TIMED_OUT,
                    "a transaction or blockConcurrencyWhile took over "
                            + seconds(turns.exclusion().limit(limits.exclusiveTime())),
                    null);
        } else if (holder != null) {
            checkTurn(holder, now);
        }
        if (!turns.hasEnded()) {
            turns.events().forEach(event -> checkHandler(event, now));
        }
        return !turns.hasEnded() && !turns.isIdle();
    }

    private void checkTurn(Event holder, long now) {
        long turnNanos = now - holder.turnStartNanos();
        if (turnNanos >= limits.handlerBudget().toNanos()
                || (isOverdue(holder, now) && turnNanos >= YIELDING_TURN.toNanos())) {
            turns.reset(ErrorCode.TIMED_OUT, "it ran past " + budget(), stackOf("The turn", holder.thread()));
            return;
        }
        if (!isOnJavaLock(holder.thread()) || lockedTurnNanos != holder.turnStartNanos()) {
            lockedTurnNanos = holder.turnStartNanos();
            lockedSinceNanos = now;
        } else if (now - lockedSinceNanos >= limits.deadlockPatience().toNanos()) {
            checkDeadlock(holder);
        }
    }

    private void checkDeadlock(Event holder) {
        Throwable stacks = stackOf("The turn, which waits for a lock", holder.thread());
        turns.input().waiting().stream()
                .filter(event -> event.thread() != null)
                .limit(8)
                .forEach(event -> stacks.addSuppressed(stackOf("An event that waits for the turn", event.thread())));
        if (stacks.getSuppressed().length > 0) {
            turns.reset(
                    ErrorCode.CELL_RESET,
                    "it deadlocked on a Java lock that was held across a wait. Use ctx.lock(name) instead.",
                    stacks);
        }
    }

    private void checkHandler(Event event, long now) {
        if (event.kind() == Event.Kind.CONSTRUCTOR && isOverdue(event, now)) {
            turns.reset(
                    ErrorCode.TIMED_OUT,
                    "its constructor ran past " + budget(),
                    stackOf("The constructor", event.thread()));
        } else if (isOverdue(event, now)
                && !event.isAnswered()
                && !event.cancel(ErrorCode.OVERLOADED, turns.describe() + " was busy for " + budget())) {
            event.fail(
                    new CellJException(ErrorCode.TIMED_OUT, "A call to " + turns.describe() + " ran past " + budget()));
        }
    }

    private boolean isOverdue(Event event, long now) {
        return event.kind() != Event.Kind.TASK
                && now - event.arrivalNanos() >= limits.handlerBudget().toNanos();
    }

    private String budget() {
        return "the budget of " + limits.handlerBudget().toSeconds() + " s (CELLJ_HANDLER_BUDGET_S).";
    }

    private static String seconds(Duration duration) {
        return duration.toSeconds() + " s.";
    }

    private static boolean isOnJavaLock(@Nullable Thread thread) {
        return thread != null
                && (thread.getState() == Thread.State.BLOCKED
                        || LockSupport.getBlocker(thread) instanceof AbstractOwnableSynchronizer);
    }

    private static Throwable stackOf(String title, @Nullable Thread thread) {
        Throwable stack = new Throwable(title);
        stack.setStackTrace(thread == null ? new StackTraceElement[0] : thread.getStackTrace());
        return stack;
    }
}
