package dev.cellj.cron;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.Optional;

/**
 * How a run that an operator asked for has ended.
 *
 * @param error what the handler threw
 */
record Outcome(String worker, String cron, Instant scheduledTime, long durationMs, Optional<String> error) {
    /** The start of what was thrown. Through bytes, which repairs a surrogate pair that the cut has split. */
    static String describe(Throwable failure) {
        return new String("%.2000s".formatted(failure).getBytes(UTF_8), UTF_8);
    }
}
