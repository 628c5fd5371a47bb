package dev.cellj.core.alarm;

import java.time.Duration;

/** How long to wait after an alarm has failed. */
public final class Backoff {
    /** How often a handler that throws is run again. */
    public static final int RETRIES = 6;

    private Backoff() {}

    /** 2 seconds after the first failure, doubling up to 128. */
    public static Duration after(int failures) {
        return Duration.ofSeconds(1L << Math.min(failures, RETRIES + 1));
    }
}
