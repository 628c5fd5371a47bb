package dev.cellj.spi.queue;

import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** What takes a queue's messages. It is called on the queue's node, by several threads at once. */
public interface QueueSink {
    SinkSettings settings();

    /**
     * Whether only its verdicts may end a message, as for a bridge that waits out an outage. Its queue then drops none for its
     * age, or for the crashes that it has been in, until another consumer takes the queue over.
     */
    default boolean keepsMessages() {
        return false;
    }

    /** Gives a verdict for each delivery, in their order, within a bounded time. If it throws, they have all failed. */
    List<Verdict> deliver(List<Delivery> batch);

    /**
     * One delivery of a message.
     *
     * @param attempts from 1
     */
    record Delivery(String id, Instant timestamp, int attempts, Envelope envelope) {}

    /** What becomes of a message. */
    sealed interface Verdict {
        /** It is done with. */
        record Ack() implements Verdict {}

        /** It has failed, and comes again after the delay unless it is out of retries. */
        record Retry(Duration delay) implements Verdict {}

        /** The sink could not take it. That uses up no attempt, and the whole queue rests for the delay. */
        record Hold(Duration delay) implements Verdict {}
    }
}
