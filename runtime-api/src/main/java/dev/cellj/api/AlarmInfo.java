package dev.cellj.api;

import java.time.Instant;
import java.util.Optional;

/**
 * Describes one run of the alarm or of a named timer.
 *
 * @param timer the timer's name; empty for the alarm
 * @param scheduledTime the time that was set
 * @param retryCount how many runs of it have failed
 */
public record AlarmInfo(Optional<String> timer, Instant scheduledTime, int retryCount) {
    public boolean isRetry() {
        return retryCount > 0;
    }
}
