package dev.cellj.api.queue;

import dev.cellj.spi.Utf8;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How to send: {@code SendOptions.none().delay(Duration.ofMinutes(5)).key("ada")}.
 *
 * @param delay up to a day; another throws {@link IllegalArgumentException}
 */
public record SendOptions(
        Optional<ContentType> contentType,
        Optional<Duration> delay,
        Optional<byte[]> key,
        List<MessageHeader> headers) {
    /** The longest delay of a message, and of a retry. */
    public static final Duration MAX_DELAY = Duration.ofDays(1);

    private static final SendOptions NONE =
            new SendOptions(Optional.empty(), Optional.empty(), Optional.empty(), List.of());

    public SendOptions {
        delay.ifPresent(SendOptions::checkDelay);
        headers = List.copyOf(headers);
    }

    public static SendOptions none() {
        return NONE;
    }

    /** Throws {@link IllegalArgumentException} unless the delay is from zero to {@link #MAX_DELAY}. */
    public static void checkDelay(Duration delay) {
        if (delay.isNegative() || delay.compareTo(MAX_DELAY) > 0) {
            throw new IllegalArgumentException(
                    "A delay must be from 0 to %d s, not %d s.".formatted(MAX_DELAY.toSeconds(), delay.toSeconds()));
        }
    }

    public SendOptions contentType(ContentType type) {
        return new SendOptions(Optional.of(type), delay, key, headers);
    }

    public SendOptions delay(Duration time) {
        return new SendOptions(contentType, Optional.of(time), key, headers);
    }

    /** With a key, which the consumer or a Kafka topic gets. It does not order the queue. */
    public SendOptions key(String text) {
        return key(Utf8.encode(text, "key"));
    }

    public SendOptions key(byte[] bytes) {
        return new SendOptions(contentType, delay, Optional.of(bytes.clone()), headers);
    }

    /** With one more header. */
    public SendOptions header(String name, String value) {
        MessageHeader header = new MessageHeader(name, Optional.of(Utf8.encode(value, "header")));
        return new SendOptions(
                contentType,
                delay,
                key,
                Stream.concat(headers.stream(), Stream.of(header)).toList());
    }
}
