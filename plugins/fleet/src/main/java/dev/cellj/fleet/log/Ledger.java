package dev.cellj.fleet.log;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.NavigableMap;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The batches of a live log on their way to the bucket and to the ensemble, and how far each has got.
 *
 * <p>A batch stays until the bucket has it and, while there is an ensemble, until every member has it too. The first
 * proof of either kind counts, and covers all batches before it. Thread-safe; no proof completes under the monitor.
 */
final class Ledger {
    /** While the bucket lacks more, the ensemble proves nothing, which slows writers down to what the bucket takes. */
    static final long ARREARS_LIMIT_BYTES = 64 << 20;

    private static final long NO_ENSEMBLE = Long.MAX_VALUE;

    private final NavigableMap<Long, Item> items = new TreeMap<>();
    private final Deque<Item> unproved = new ArrayDeque<>();
    private long added;
    private long uploaded;
    private long shipped = NO_ENSEMBLE;
    private long lastFleetProof;
    private long notUploadedBytes;
    private @Nullable IOException failure;

    @SuppressWarnings("ArrayRecordComponent") // Never changed or compared.
    private record Item(long sequence, byte[] batch, long addedNanos, CompletableFuture<Void> proof) {}

    /** Consecutive batches. */
    record Run(long first, List<byte[]> batches, int sizeBytes) {
        long last() {
            return first + batches.size() - 1;
        }
    }

    /** What the bucket lacks. The times are those at which the oldest such batch, and the oldest unproved one, came. */
    record Arrears(long sizeBytes, long sinceNanos, OptionalLong unprovedSinceNanos, boolean hasEnsemble) {}

    synchronized CompletableFuture<Void> add(long sequence, byte[] batch, long nowNanos) throws IOException {
        if (failure != null) {
            throw failure;
        }
        Item item = new Item(sequence, batch, nowNanos, new CompletableFuture<>());
        items.put(sequence, item);
        added = sequence;
        unproved.add(item);
        notUploadedBytes += batch.length;
        return item.proof;
    }

    /** The batches after the given one that fit, which may be none. */
    synchronized Run after(long sequence, int limitBytes) {
        List<byte[]> batches = new ArrayList<>();
        int bytes = 0;
        for (Item item : items.tailMap(sequence, false).values()) {
            if (bytes + item.batch.length > limitBytes || item.sequence != sequence + batches.size() + 1) {
                break;
            }
            batches.add(item.batch);
            bytes += item.batch.length;
        }
        return new Run(sequence + 1, batches, bytes);
    }

    synchronized @Nullable Arrears arrears() {
        Item oldest = items.get(uploaded + 1);
        if (oldest == null) {
            return null;
        }
        Item waiting = unproved.peekFirst();
        return new Arrears(
                notUploadedBytes,
                oldest.addedNanos,
                waiting == null ? OptionalLong.empty() : OptionalLong.of(waiting.addedNanos),
                shipped != NO_ENSEMBLE);
    }

    synchronized long added() {
        return added;
    }

    synchronized long uploaded() {
        return uploaded;
    }

    synchronized void uploaded(Run run) {
        uploaded = run.last();
        notUploadedBytes -= run.sizeBytes;
        discard();
    }

    /** Whether the bucket has a batch that is not proved. */
    synchronized boolean awaitsConfirmation() {
        return !unproved.isEmpty() && unproved.getFirst().sequence <= uploaded;
    }

    /** Whether a recovery would need no member's copy. */
    synchronized boolean bucketHasAllProved() {
        return uploaded >= lastFleetProof;
    }

    /** Returns the last batch that the members do not need. */
    synchronized long beginShipping() {
        shipped = uploaded;
        return shipped;
    }

    /** Every member has the batches up to this one. The caller completes the proofs, once it holds no lock. */
    synchronized List<CompletableFuture<Void>> shipped(long sequence) {
        shipped = sequence;
        lastFleetProof = sequence;
        discard();
        return notUploadedBytes > ARREARS_LIMIT_BYTES ? List.of() : takeProofs(sequence);
    }

    synchronized void endShipping() {
        shipped = NO_ENSEMBLE;
        discard();
    }

    /** The bucket had the batches up to this one while the log was still open. */
    void confirmed(long sequence) {
        takeProofs(sequence).forEach(proof -> proof.complete(null));
    }

    void fail(IOException cause) {
        synchronized (this) {
            failure = cause;
        }
        takeProofs(Long.MAX_VALUE).forEach(proof -> proof.completeExceptionally(cause));
    }

    private synchronized List<CompletableFuture<Void>> takeProofs(long through) {
        List<CompletableFuture<Void>> proofs = new ArrayList<>();
        while (!unproved.isEmpty() && unproved.getFirst().sequence <= through) {
            proofs.add(unproved.removeFirst().proof);
        }
        return proofs;
    }

    private void discard() {
        items.headMap(Math.min(uploaded, shipped), true).clear();
    }
}
