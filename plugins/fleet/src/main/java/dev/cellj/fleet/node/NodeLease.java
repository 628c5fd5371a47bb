package dev.cellj.fleet.node;

import dev.cellj.fleet.node.NodeRecord.Load;
import dev.cellj.fleet.node.NodeRecord.Log;
import dev.cellj.fleet.node.NodeRecords.Seen;
import dev.cellj.spi.store.ETag;
import dev.cellj.spi.store.PutOutcome;
import dev.cellj.spi.time.Timekeeper;
import java.io.IOException;
import java.time.Duration;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * This node's own record, and its right to answer for its cells.
 *
 * <p>The lease holds until a tenth of its time before the expiry that the bucket is known to have, by both clocks.
 * Once it has ended it never holds again. Every write replaces the last revision known to have landed, so none can undo
 * a recoverer's claim.
 *
 * <p>Each attempt has a thread of its own and holds no lock, so that a request which hangs does not delay the next.
 */
public final class NodeLease {
    private static final System.Logger LOG = System.getLogger(NodeLease.class.getName());
    private static final int RENEWALS_PER_TERM = 3;
    private static final int RETRIES_PER_TERM = 10;
    private static final int MARGINS_PER_TERM = 10;

    private final NodeRecords records;
    private final Timekeeper time;
    private final Duration term;
    private final CompletableFuture<String> fenced = new CompletableFuture<>();
    private volatile Supplier<Load> load;
    private volatile Deadline deadline;
    private volatile boolean ended;
    private volatile boolean stopping;

    // Guarded by this.
    private NodeRecord wanted;
    private Seen stored;
    private long lastRevision;
    /** By revision, for the writes that may yet turn out to have landed. */
    private final NavigableMap<Long, Deadline> attempts = new TreeMap<>();
    /** By the first revision that carries the change. */
    private final NavigableMap<Long, CompletableFuture<Void>> amendments = new TreeMap<>();

    private Timekeeper.Scheduled nextAttempt = () -> {};
    private Timekeeper.Scheduled expiry = () -> {};

    private record Deadline(long nanos, long millis) {}

    private record Attempt(ETag expected, NodeRecord record) {}

    private NodeLease(NodeRecords records, Timekeeper time, Duration term, NodeRecord draft) throws IOException {
        this.records = records;
        this.time = time;
        this.term = term;
        this.load = draft::load;
        this.deadline = deadlineFromNow();
        this.lastRevision = 1;
        this.wanted = draft.renewed(1, time.clock().millis() + term.toMillis(), draft.load());
        // A create is never repeated: one that came late would bring back a record that has been sealed and deleted.
        this.stored = switch (records.create(wanted)) {
            case PutOutcome.Stored(ETag etag) -> new Seen(wanted, etag);
            case PutOutcome.Refused() -> throw new IOException("The bucket already has a node " + draft.name());
            case PutOutcome.Unknown(IOException cause) ->
                records.read(draft.name())
                        .filter(seen -> seen.record().log().state() == NodeRecord.State.OPEN)
                        .orElseThrow(() -> new IOException("The lease was not stored: " + cause.getMessage(), cause));
        };
    }

    /** Stores the record, and renews it from now on. */
    public static NodeLease take(NodeRecords records, Timekeeper time, Duration term, NodeRecord draft)
            throws IOException {
        NodeLease lease = new NodeLease(records, time, term, draft);
        lease.setTimers();
        return lease;
    }

    public boolean isHeld() {
        Deadline until = deadline;
        return !ended && time.nanoTime() - until.nanos < 0 && time.clock().millis() < until.millis;
    }

    /** The last revision that is known to have landed. */
    public synchronized NodeRecord record() {
        return stored.record();
    }

    public CompletionStage<String> fenced() {
        return fenced;
    }

    /** Publishes the load at once, and with every renewal. It must not block. */
    public CompletableFuture<Void> report(Supplier<Load> current) {
        load = current;
        CompletableFuture<Void> landed = nextRevision();
        startAttempt();
        return landed;
    }

    /** The node is stopping, so the end of its log will be no failure. */
    public void expectEnd() {
        stopping = true;
    }

    /** Ends the lease because the log is about to be sealed. */
    public void logEnded() {
        if (stopping) {
            end();
        } else {
            fence("failed: its log has ended.");
        }
    }

    /** Returns once the bucket has the change. Fails only if the lease ends first. */
    public Log amend(UnaryOperator<Log> change) throws IOException {
        CompletableFuture<Void> landed;
        Log changed;
        synchronized (this) {
            if (ended) {
                throw endedFailure();
            }
            changed = change.apply(wanted.log());
            wanted = wanted.withLog(changed);
            landed = nextRevision();
        }
        startAttempt();
        try {
            landed.join();
            return changed;
        } catch (CompletionException e) {
            throw endedFailure();
        }
    }

    /**
     * Reads the record. If this returns, no recovery had begun when it was called, so any recovery will find what the
     * bucket had by then. No clock takes part.
     */
    public void confirmOpen() throws IOException {
        if (readBack().isEmpty()) {
            throw endedFailure();
        }
    }

    /** Ends the lease as a failure, after which the node must exit. */
    public void fence(String cause) {
        if (end()) {
            fenced.complete(cause);
        }
    }

    /** Ends the lease, and leaves the record as it is. False if it had ended before. */
    public boolean end() {
        NavigableMap<Long, CompletableFuture<Void>> waiting;
        synchronized (this) {
            if (ended) {
                return false;
            }
            ended = true;
            nextAttempt.cancel();
            expiry.cancel();
            waiting = new TreeMap<>(amendments);
        }
        waiting.values().forEach(change -> change.completeExceptionally(endedFailure()));
        return true;
    }

    private synchronized CompletableFuture<Void> nextRevision() {
        return amendments.computeIfAbsent(lastRevision + 1, _ -> new CompletableFuture<>());
    }

    private void startAttempt() {
        time.newThread("cellj-lease", this::attempt).start();
    }

    private void attempt() {
        try {
            for (Optional<Attempt> next = prepare(); next.isPresent(); ) {
                next = write(next.get()) && hasAmendments() ? prepare() : Optional.empty();
            }
        } catch (IOException | RuntimeException e) {
            LOG.log(System.Logger.Level.WARNING, "The lease was not renewed; trying again while it lasts. " + e);
        }
    }

    /** Whether a newer revision is now known, so that another attempt has a better chance than this one had. */
    private boolean write(Attempt attempt) throws IOException {
        Optional<Seen> current =
                records.replace(attempt.expected, attempt.record) instanceof PutOutcome.Stored(ETag tag)
                        ? Optional.of(new Seen(attempt.record, tag))
                        : readBack();
        current.ifPresent(this::adopt);
        return current.filter(seen -> !seen.etag().equals(attempt.expected)).isPresent();
    }

    private Optional<Attempt> prepare() {
        Load now = load.get();
        synchronized (this) {
            if (ended) {
                return Optional.empty();
            }
            nextAttempt.cancel();
            nextAttempt = time.schedule(term.dividedBy(RETRIES_PER_TERM), this::startAttempt);
            attempts.put(++lastRevision, deadlineFromNow());
            return Optional.of(new Attempt(
                    stored.etag(), wanted.renewed(lastRevision, time.clock().millis() + term.toMillis(), now)));
        }
    }

    /** Fences the node, and gives nothing, unless the record is still its own. */
    private Optional<Seen> readBack() throws IOException {
        NodeRecord before = record();
        Optional<Seen> seen = records.read(before.name());
        // First, since a lease that has run out is the cause of whatever others have done to the record.
        expire();
        if (seen.isEmpty()) {
            fence("missing: its record has gone from the bucket.");
        } else if (seen.get().record().log().state() != NodeRecord.State.OPEN
                || seen.get().record().revision() < before.revision()) {
            fence("mismatch: another node has taken its log over.");
            return Optional.empty();
        }
        return seen;
    }

    private void adopt(Seen seen) {
        long revision = seen.record().revision();
        if (!isHeld()) {
            expire();
            return;
        }
        NavigableMap<Long, CompletableFuture<Void>> landed;
        synchronized (this) {
            Deadline extended = attempts.get(revision);
            if (extended == null || ended) {
                return;
            }
            attempts.headMap(revision, true).clear();
            stored = seen;
            deadline = extended;
            landed = new TreeMap<>(amendments.headMap(revision, true));
            amendments.headMap(revision, true).clear();
            setTimers();
        }
        landed.values().forEach(change -> change.complete(null));
    }

    private synchronized void setTimers() {
        Duration left = Duration.ofNanos(deadline.nanos - time.nanoTime());
        expiry.cancel();
        expiry = time.schedule(left, this::expire);
        nextAttempt.cancel();
        Duration age = usableTerm().minus(left);
        nextAttempt = time.schedule(
                amendments.isEmpty() ? term.dividedBy(RENEWALS_PER_TERM).minus(age) : term.dividedBy(RETRIES_PER_TERM),
                this::startAttempt);
    }

    private void expire() {
        if (!isHeld()) {
            fence("expired: its lease was not renewed within %d ms (CELLJ_TTL_MS).".formatted(term.toMillis()));
        }
    }

    private synchronized boolean hasAmendments() {
        return !amendments.isEmpty();
    }

    private Deadline deadlineFromNow() {
        return new Deadline(
                time.nanoTime() + usableTerm().toNanos(),
                time.clock().millis() + usableTerm().toMillis());
    }

    private Duration usableTerm() {
        return term.minus(term.dividedBy(MARGINS_PER_TERM));
    }

    private static IOException endedFailure() {
        return new IOException("This node's lease has ended.");
    }
}
