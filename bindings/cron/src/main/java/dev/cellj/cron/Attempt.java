package dev.cellj.cron;

import java.time.Duration;
import java.time.Instant;

/**
 * The run that an expression has next.
 *
 * @param failures how many runs for this occurrence have failed
 */
record Attempt(Instant occurrence, int failures, Instant due) {
    private static final int MAX_FAILURES = 6;
    private static final Duration FIRST_PAUSE = Duration.ofSeconds(4);

    static Attempt firstAfter(Instant time, Expression expression) {
        return first(expression.nextAfter(time));
    }

    /** What to run when this is due: itself, unless later occurrences have come, of which only the last counts. */
    Attempt orLatest(Expression expression, Instant now) {
        Instant latest = expression.latestBy(now);
        return latest.isAfter(occurrence) ? first(latest) : this;
    }

    /** What follows once this occurrence needs no more runs. */
    Attempt done(Expression expression) {
        return firstAfter(occurrence, expression);
    }

    /** What follows if this run fails at that time. */
    Attempt failed(Expression expression, Instant now) {
        Attempt retry = new Attempt(occurrence, failures + 1, now.plus(FIRST_PAUSE.multipliedBy(1L << failures)));
        Attempt next = done(expression);
        return retry.failures < MAX_FAILURES && retry.due.isBefore(next.due) ? retry : next;
    }

    private static Attempt first(Instant occurrence) {
        return new Attempt(occurrence, 0, occurrence);
    }
}
