package dev.cellj.kafka;

import dev.cellj.spi.queue.Envelope;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;

/**
 * Writes to one topic, and says what became of each record. Thread-safe.
 *
 * <p>The producer is made on first use, so only the queue's node has one. Some failures leave a producer useless for
 * good, and it does not say which, so it is replaced after any that is not known to be harmless.
 *
 * <p>One bad record can fail those that the producer packs with it: an invalid one always does, and the producer cannot
 * part one that is too large from a tiny one behind it, and times both out. So after a write with an unwritten record,
 * records go singly until a write succeeds.
 */
final class TopicWriter {
    private static final Duration CLOSE_TIME = Duration.ofSeconds(2);

    private final String topic;
    private final Clients clients;
    private final Lock singleFile = new ReentrantLock();
    private volatile boolean isWary;
    private @Nullable Producer<byte[], byte[]> current;
    private boolean closed;

    /** What became of a record. */
    sealed interface Result {}

    /** The broker has acknowledged it. */
    record Written() implements Result {}

    /** The broker has not acknowledged it. */
    sealed interface Unwritten extends Result {
        Throwable cause();
    }

    /** The topic does not take this record, though it may take others. */
    record Refused(Throwable cause) implements Unwritten {}

    /** It may or may not have arrived. */
    record Failed(Throwable cause) implements Unwritten {}

    TopicWriter(String topic, Clients clients) {
        this.topic = topic;
        this.clients = clients;
    }

    /** A result for each message, in order, within the producer's timeouts. */
    List<Result> write(List<Envelope> messages) {
        Producer<byte[], byte[]> producer = null;
        List<Result> results;
        try {
            producer = producer();
            results = isWary ? writeSingly(producer, messages) : writeTogether(producer, messages);
        } catch (RuntimeException | LinkageError e) {
            // The second is a compression codec whose native library does not load.
            results = Collections.nCopies(messages.size(), new Failed(e));
        }
        isWary = results.stream().anyMatch(Unwritten.class::isInstance);
        if (producer != null && results.stream().anyMatch(TopicWriter::maySpoilProducer)) {
            discard(producer);
        }
        return results;
    }

    void close() {
        Producer<byte[], byte[]> last;
        synchronized (this) {
            closed = true;
            last = current;
        }
        if (last != null) {
            discard(last);
        }
    }

    private List<Result> writeTogether(Producer<byte[], byte[]> producer, List<Envelope> messages) {
        List<Future<?>> sends = new ArrayList<>();
        for (Envelope message : messages) {
            // A send that has failed already may have waited for the broker first, and so would each one after it.
            boolean hopeless = !sends.isEmpty() && sends.getLast().isDone() && await(sends.getLast()) instanceof Failed;
            sends.add(hopeless ? sends.getLast() : producer.send(Records.toRecord(message, topic)));
        }
        return sends.stream().map(TopicWriter::await).toList();
    }

    private List<Result> writeSingly(Producer<byte[], byte[]> producer, List<Envelope> messages) {
        List<Result> results = new ArrayList<>();
        singleFile.lock();
        try {
            for (Envelope message : messages) {
                boolean hopeless = !results.isEmpty() && results.getLast() instanceof Failed;
                results.add(hopeless ? results.getLast() : await(producer.send(Records.toRecord(message, topic))));
            }
        } finally {
            singleFile.unlock();
        }
        return results;
    }

    private synchronized Producer<byte[], byte[]> producer() {
        if (closed) {
            throw new IllegalStateException("This version of the Worker has stopped.");
        }
        if (current == null) {
            current = clients.newProducer();
        }
        return current;
    }

    private void discard(Producer<byte[], byte[]> producer) {
        synchronized (this) {
            if (!producer.equals(current)) {
                return;
            }
            current = null;
        }
        try {
            producer.close(CLOSE_TIME);
        } catch (InterruptException _) {
            // It has closed all the same, and the thread is still marked.
        }
    }

    private static boolean maySpoilProducer(Result result) {
        return result instanceof Failed(Throwable cause)
                && !(cause instanceof RetriableException || cause instanceof InterruptException);
    }

    private static Result await(Future<?> send) {
        try {
            send.get();
            return new Written();
        } catch (ExecutionException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            return cause instanceof RecordTooLargeException || cause instanceof InvalidRecordException
                    ? new Refused(cause)
                    : new Failed(cause);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return new Failed(new InterruptException(e));
        }
    }
}
