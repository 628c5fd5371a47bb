package dev.cellj.api.queue;

import dev.cellj.api.TypeOf;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * One delivery of a message. The first call that settles it counts, and takes effect when the handler ends.
 *
 * @param <T> its body
 */
public interface Message<T> {
    /** A UUID of version 7, which is the same in every delivery, and in a dead-letter queue. */
    String id();

    /** When it entered this queue. */
    Instant timestamp();

    /** The body. Throws {@link IllegalStateException} if its content type is {@link ContentType#NONE}. */
    T body();

    /** The body read into another type, for a consumer of several queues. */
    default <U> U body(Class<U> type) {
        return body(TypeOf.of(type));
    }

    /** As {@link #body(Class)}, for a generic type. */
    <U> U body(TypeOf<U> type);

    ContentType contentType();

    Optional<byte[]> key();

    List<MessageHeader> headers();

    /** The text of the last header with that name. */
    default Optional<String> header(String name) {
        return headers().reversed().stream()
                .filter(header -> header.name().equals(name))
                .findFirst()
                .flatMap(MessageHeader::text);
    }

    /** Which delivery this is, from 1. */
    int attempts();

    /** Settles the message as done. */
    void ack();

    /** Settles the message as failed, so that it is delivered again after the consumer's {@code retry_delay}. */
    void retry();

    /** As {@link #retry()}, with a delay of up to a day. */
    void retry(Duration delay);
}
