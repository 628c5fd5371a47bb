package dev.cellj.queues;

import dev.cellj.api.TypeOf;
import dev.cellj.api.queue.ContentType;
import dev.cellj.api.queue.Message;
import dev.cellj.api.queue.MessageHeader;
import dev.cellj.api.queue.SendOptions;
import dev.cellj.spi.queue.QueueSink;
import dev.cellj.spi.queue.QueueSink.Verdict;
import java.lang.reflect.Type;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A message in a handler's hands. Any thread may settle it. */
final class DeliveredMessage implements Message<Object> {
    private final QueueSink.Delivery delivery;
    private final Codec codec;
    private final Duration retryDelay;
    private final AtomicReference<@Nullable Verdict> verdict = new AtomicReference<>();
    private volatile @Nullable Object body;

    DeliveredMessage(QueueSink.Delivery delivery, Codec codec, Duration retryDelay) {
        this.delivery = delivery;
        this.codec = codec;
        this.retryDelay = retryDelay;
    }

    /** Throws unless it has no body, or one of that type. */
    void read(Type type) {
        if (contentType() != ContentType.NONE) {
            body = codec.read(delivery.envelope(), type);
        }
    }

    Verdict verdictOr(Verdict unsettled) {
        return Objects.requireNonNullElse(verdict.get(), unsettled);
    }

    @Override
    public String id() {
        return delivery.id();
    }

    @Override
    public Instant timestamp() {
        return delivery.timestamp();
    }

    @Override
    public Object body() {
        Object read = body;
        return read != null ? read : body(Object.class);
    }

    @SuppressWarnings("unchecked") // It is read into that type.
    @Override
    public <U> U body(TypeOf<U> type) {
        return (U) codec.read(delivery.envelope(), type.type());
    }

    @Override
    public ContentType contentType() {
        return delivery.envelope().type();
    }

    @Override
    public Optional<byte[]> key() {
        return delivery.envelope().key();
    }

    @Override
    public List<MessageHeader> headers() {
        return delivery.envelope().headers();
    }

    @Override
    public int attempts() {
        return delivery.attempts();
    }

    @Override
    public void ack() {
        verdict.compareAndSet(null, new Verdict.Ack());
    }

    @Override
    public void retry() {
        retry(retryDelay);
    }

    @Override
    public void retry(Duration delay) {
        SendOptions.checkDelay(delay);
        verdict.compareAndSet(null, new Verdict.Retry(delay));
    }
}
