package dev.cellj.log;

import static java.lang.System.Logger.Level.ERROR;

import dev.cellj.log.journal.Batch;
import dev.cellj.log.journal.Incarnation;
import dev.cellj.log.journal.JournalWriter;
import dev.cellj.spi.time.Timekeeper;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The log of one incarnation: gathers every cell's appends into batches, and has each batch proved while the next
 * gathers.
 *
 * <p>Batches are credited in order, and a commit is in the {@link Backlog} before its stream hears of the proof. Each
 * append is either credited or reported lost.
 *
 * <p>Appenders only add to a queue. One platform thread does the rest, so no interrupt can reach the journal.
 *
 * <p>The first failure ends the incarnation for good: after a failed fsync nothing says what reached the disk, and a
 * second one that succeeds proves nothing.
 */
final class NodeLog {
    private static final System.Logger LOG = System.getLogger(NodeLog.class.getName());
    private static final int FIRST_BUFFER_BYTES = 64 << 10;

    private final JournalWriter journal;
    private final Backlog backlog;
    private final Runnable onFailure;
    private final Thread thread;
    private final CompletableFuture<Void> finished = new CompletableFuture<>();
    private final AtomicLong stagedCount = new AtomicLong();

    /** Its monitor guards it and the writes to {@link #refusal}. The backlog bounds it. */
    private final Deque<Append> waiting = new ArrayDeque<>();

    private volatile @Nullable Exception refusal;

    // The log thread's own.
    private final Deque<Flight> inFlight = new ArrayDeque<>();
    private ByteBuffer buffer = ByteBuffer.allocate(FIRST_BUFFER_BYTES);
    private long lastSequence;

    private NodeLog(JournalWriter journal, Backlog backlog, Timekeeper time, Runnable onFailure) {
        this.journal = journal;
        this.backlog = backlog;
        this.thread = time.newThread("cellj-log", this::run);
        this.onFailure = onFailure;
    }

    static NodeLog start(JournalWriter journal, Backlog backlog, Timekeeper time, Runnable onFailure) {
        NodeLog log = new NodeLog(journal, backlog, time, onFailure);
        log.thread.start();
        return log;
    }

    Incarnation incarnation() {
        return journal.incarnation();
    }

    /** Where a large commit may be written. No key is given twice. */
    String newStagingKey() {
        return incarnation().folder() + "large/" + stagedCount.incrementAndGet() + ".ltx";
    }

    boolean hasEnded() {
        return refusal != null;
    }

    /** Queues the append for the next batch. Throws, having taken nothing, if the incarnation has ended. */
    void append(Append append) throws IOException {
        boolean first;
        synchronized (waiting) {
            Exception refused = refusal;
            if (refused != null) {
                throw new IOException(refused.getMessage(), refused);
            }
            first = waiting.isEmpty();
            waiting.add(append);
        }
        if (first) {
            LockSupport.unpark(thread);
        }
    }

    void dropThrough(long sequence) throws IOException {
        journal.dropThrough(sequence);
    }

    /** Takes no more appends, waits until each that was taken is credited or lost, and frees the journal's writer. */
    void finish() {
        refuse(new IOException("Storage is closed"));
        LockSupport.unpark(thread);
        finished.join();
        journal.close();
    }

    private void run() {
        try {
            while (step()) {
                creditProved();
            }
        } catch (IOException | RuntimeException | Error e) {
            fail(e instanceof CompletionException ? e.getCause() : e);
        } finally {
            finished.complete(null);
        }
    }

    /** Sends a batch or waits for a reason to; false when the log has ended and nothing is left. */
    private boolean step() throws IOException {
        boolean ended = hasEnded();
        Flight flight = inFlight.size() < journal.window() ? gather() : null;
        if (flight != null) {
            send(flight);
        } else if (ended && inFlight.isEmpty()) {
            return false;
        } else if (inFlight.isEmpty() || !inFlight.getFirst().proof.isDone()) {
            LockSupport.park(this);
        }
        return true;
    }

    private @Nullable Flight gather() {
        synchronized (waiting) {
            if (waiting.isEmpty()) {
                return null;
            }
            Flight flight = new Flight(++lastSequence, waiting.size());
            inFlight.add(flight);
            while (!waiting.isEmpty() && flight.bytes + waiting.getFirst().encodedBytes() <= Batch.NESTABLE_BYTES) {
                flight.bytes += waiting.getFirst().encodedBytes();
                flight.appends.add(waiting.removeFirst());
            }
            return flight;
        }
    }

    private void send(Flight flight) throws IOException {
        if (flight.bytes > buffer.capacity()) {
            buffer = ByteBuffer.allocate(Math.min(2 * flight.bytes, Batch.MAX_BYTES));
        }
        buffer.clear().position(Batch.HEADER_BYTES);
        for (Append append : flight.appends) {
            append.entry().encode(buffer);
        }
        Batch.frame(buffer.flip(), journal.incarnation(), flight.sequence);
        flight.proof = journal.prove(flight.sequence, buffer);
        if (!flight.proof.isDone()) {
            var _ = flight.proof.whenComplete((_, _) -> LockSupport.unpark(thread));
        }
    }

    private void creditProved() {
        while (!inFlight.isEmpty() && inFlight.getFirst().proof.isDone()) {
            Flight flight = inFlight.getFirst();
            flight.proof.join();
            backlog.credit(flight.sequence, journal.footprint(flight.bytes), flight.appends);
            inFlight.removeFirst();
            for (Append append : flight.appends) {
                append.stream().proved(append);
            }
        }
    }

    private void fail(@Nullable Throwable cause) {
        IOException failure = new IOException("The log in " + incarnation().folder() + " failed: " + cause, cause);
        refuse(failure);
        onFailure.run();
        // Nobody adds to the queue any more.
        inFlight.forEach(
                flight -> flight.appends.forEach(append -> append.stream().lost(append, failure)));
        waiting.forEach(append -> append.stream().lost(append, failure));
        LOG.log(ERROR, "Unproved commits fail, and writes wait until a new log starts.", failure);
    }

    private void refuse(Exception reason) {
        synchronized (waiting) {
            if (refusal == null) {
                refusal = reason;
            }
        }
    }

    /** A batch from its gathering to its proof. */
    private static final class Flight {
        private static final CompletableFuture<Void> UNSENT = new CompletableFuture<>();

        final long sequence;
        final List<Append> appends;
        int bytes = Batch.HEADER_BYTES;
        CompletableFuture<Void> proof = UNSENT;

        Flight(long sequence, int expectedAppends) {
            this.sequence = sequence;
            this.appends = new ArrayList<>(expectedAppends);
        }
    }
}
