package dev.cellj.spi.queue;

import dev.cellj.api.queue.SendOptions;
import dev.cellj.spi.binding.Declaration;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** How a queue's messages are delivered. */
public record SinkSettings(
        int maxBatchSize,
        Duration maxBatchTimeout,
        int maxRetries,
        Duration retryDelay,
        int maxConcurrency,
        Optional<String> deadLetterQueue) {
    /** The keys that {@link #overriddenBy} reads. */
    public static final List<String> KEYS = List.of(
            "max_batch_size",
            "max_batch_timeout",
            "max_retries",
            "retry_delay",
            "max_concurrency",
            "dead_letter_queue");

    /** Those of a Worker whose manifest sets none. */
    public static final SinkSettings DEFAULTS =
            new SinkSettings(10, Duration.ofSeconds(5), 3, Duration.ZERO, 250, Optional.empty());

    /** These settings, with those that a manifest's entry has. The entry must also name its queue. */
    public SinkSettings overriddenBy(Declaration entry, Queues queues) {
        Optional<Declaration> deadLetters = entry.optional("dead_letter_queue");
        if (deadLetters.isPresent()
                && deadLetters.get().text().equals(entry.required("queue").text())) {
            throw deadLetters.get().mismatch("another queue");
        }
        return new SinkSettings(
                count(entry, "max_batch_size", 1, 100).orElse(maxBatchSize),
                count(entry, "max_batch_timeout", 0, 60)
                        .map(Duration::ofSeconds)
                        .orElse(maxBatchTimeout),
                count(entry, "max_retries", 0, 100).orElse(maxRetries),
                count(entry, "retry_delay", 0, (int) SendOptions.MAX_DELAY.toSeconds())
                        .map(Duration::ofSeconds)
                        .orElse(retryDelay),
                count(entry, "max_concurrency", 1, 250).orElse(maxConcurrency),
                deadLetters.map(queues::nameOf).or(this::deadLetterQueue));
    }

    private static Optional<Integer> count(Declaration entry, String key, int min, int max) {
        return entry.optional(key).map(value -> (int) value.number(min, max));
    }
}
