package dev.cellj.api.workflow;

import java.time.Duration;

/**
 * How a step is tried: {@code StepOptions.defaults().retries(2).timeout(Duration.ofSeconds(30))}. Bad options throw
 * {@link IllegalArgumentException}.
 *
 * @param retries how many attempts follow the first, up to 10,000
 * @param timeout after which an attempt is interrupted, and has failed
 */
public record StepOptions(int retries, Duration delay, Backoff backoff, Duration timeout) {
    /** The longest that any wait or attempt may be. */
    public static final Duration MAX_WAIT = Duration.ofDays(365);

    private static final int MAX_RETRIES = 10_000;
    private static final StepOptions DEFAULTS =
            new StepOptions(5, Duration.ofSeconds(10), Backoff.EXPONENTIAL, Duration.ofMinutes(10));

    public StepOptions {
        if (retries < 0 || retries > MAX_RETRIES) {
            throw new IllegalArgumentException("A step has 0 to %d retries, not %d.".formatted(MAX_RETRIES, retries));
        }
        if (delay.isNegative()
                || delay.compareTo(MAX_WAIT) > 0
                || !timeout.isPositive()
                || timeout.compareTo(MAX_WAIT) > 0) {
            throw new IllegalArgumentException(
                    "A step's delay is from 0 to 365 days, and its timeout is more than 0 and at most as much.");
        }
    }

    /** Five retries, after 10 seconds and doubling, with ten minutes for each attempt. */
    public static StepOptions defaults() {
        return DEFAULTS;
    }

    public StepOptions retries(int count) {
        return new StepOptions(count, delay, backoff, timeout);
    }

    public StepOptions delay(Duration first) {
        return new StepOptions(retries, first, backoff, timeout);
    }

    public StepOptions backoff(Backoff growth) {
        return new StepOptions(retries, delay, growth, timeout);
    }

    public StepOptions timeout(Duration limit) {
        return new StepOptions(retries, delay, backoff, limit);
    }

    /** The wait after that many failures, which is never over {@link #MAX_WAIT}. */
    public Duration delayAfter(int failures) {
        double factor = switch (backoff) {
            case CONSTANT -> 1;
            case LINEAR -> failures;
            case EXPONENTIAL -> Math.pow(2, failures - 1);
        };
        return Duration.ofMillis((long) Math.min((double) delay.toMillis() * factor, (double) MAX_WAIT.toMillis()));
    }

    /** How the delay grows from one failure to the next. */
    public enum Backoff {
        CONSTANT,
        LINEAR,
        EXPONENTIAL
    }
}
