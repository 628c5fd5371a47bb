package dev.cellj.api;

import java.time.Instant;

/**
 * Describes one run of an alarm.
 *
 * @param scheduledTime the time that was set
 * @param retryCount how many runs of this alarm have failed
 */
public record AlarmInfo(Instant scheduledTime, int retryCount) {
    public boolean isRetry() {
        return retryCount > 0;
    }
}
