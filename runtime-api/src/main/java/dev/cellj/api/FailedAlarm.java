package dev.cellj.api;

import java.time.Instant;
import java.util.Optional;

/**
 * An alarm or timer that was dropped after its last retry.
 *
 * @param timer the timer's name; empty for the alarm
 * @param error what the last run threw
 */
public record FailedAlarm(Optional<String> timer, Instant scheduledTime, Instant failedAt, String error) {}
