package dev.cellj.core.forward;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.core.limit.Limits;
import dev.cellj.core.route.NotHereException;
import dev.cellj.core.turn.Threads;
import dev.cellj.core.wire.Asking;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.peer.Peer;
import dev.cellj.spi.time.Timekeeper;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * This node's unanswered errands for one cell. They start in the order in which they came, and each at most once.
 *
 * <p>They are sent at once, as one {@link Run}. When one is turned away the lane holds: it waits for the rest of the
 * run to end or come back, finds the owner afresh, and sends them again. One thread at a time sends, and with no lock
 * held, since a refusal may arrive under the directory's. A lane lasts only while it has an errand.
 */
final class Lane {
    private static final Duration FIRST_PAUSE = Duration.ofMillis(5);
    private static final int LONGEST_PAUSE_MULTIPLE = 10;

    /** Past the handler budget, by when a live owner has answered one way or another. */
    private static final Duration REPLY_MARGIN = Duration.ofSeconds(5);

    private static final Comparator<Passage> IN_ORDER = Comparator.comparingLong(passage -> passage.place);

    private final CellKey cell;
    private final Router router;
    private final Limits limits;
    private final Timekeeper time;

    // All guarded by this.
    private final Queue<Passage> waiting = new PriorityQueue<>(1, IN_ORDER);
    private final Set<Passage> sent = HashSet.newHashSet(1);
    private long lastPlace;
    private @Nullable Run run;
    private boolean sending;
    private boolean holding;
    private boolean probing;
    private boolean retired;
    private int setbacks;
    private @Nullable CellJException refusal;

    Lane(CellKey cell, Router router, Limits limits, Timekeeper time) {
        this.cell = cell;
        this.router = router;
        this.limits = limits;
        this.time = time;
    }

    CellKey cell() {
        return cell;
    }

    /** False if the lane has retired, and a new one must take the passage. */
    boolean add(Passage passage) {
        synchronized (this) {
            if (retired) {
                return false;
            }
            if (waiting.size() + sent.size() >= limits.cellCalls()) {
                throw new CellJException(
                        ErrorCode.OVERLOADED,
                        "This node already has %d calls for %s (CELLJ_MAX_CELL_REQUESTS)."
                                .formatted(limits.cellCalls(), cell));
            }
            passage.place = ++lastPlace;
            waiting.add(passage);
        }
        send();
        return true;
    }

    /** The errand has started, or may have, or has failed for good. */
    void ended(Passage passage, @Nullable Object result, @Nullable Throwable failure) {
        boolean found = passage.errand instanceof Errand.Probe;
        synchronized (this) {
            sent.remove(passage);
            probing &= !found;
            if (holding) {
                resumeOnceAllAreBack();
            } else if (failure == null) {
                setbacks = 0;
            }
            retireIfEmpty();
        }
        if (found) {
            Threads.start(this::send);
        } else if (failure == null) {
            passage.outcome.complete(result);
        } else {
            passage.outcome.completeExceptionally(failure);
        }
    }

    /** The errand surely did not start. */
    synchronized void turnedAway(Passage passage, CellJException why) {
        sent.remove(passage);
        if (!(passage.errand instanceof Errand.Probe)) {
            waiting.add(passage);
        }
        hold(why);
        resumeOnceAllAreBack();
    }

    /** Sends no more of this run. The lane must have an errand out, whose return resumes it. */
    synchronized void hold(CellJException why) {
        if (!holding) {
            holding = true;
            refusal = why;
            Objects.requireNonNull(run).broken = true;
        }
    }

    /** Ends the holds and the waits for other nodes that have gone on for too long; once the node stops, all of them. */
    void enforceDeadlines() {
        List<Passage> expired = new ArrayList<>();
        List<Asking> unanswered = new ArrayList<>();
        CellJException last;
        synchronized (this) {
            long now = time.nanoTime();
            last = refusal;
            if (holding || probing) {
                waiting.removeIf(passage -> isHeldTooLong(passage, now) && expired.add(passage));
            }
            long patience = limits.handlerBudget().plus(REPLY_MARGIN).toNanos();
            for (Passage passage : sent) {
                Asking asking = passage.asking;
                if (asking != null && (router.isClosed() || now - passage.sentNanos >= patience)) {
                    unanswered.add(asking);
                }
            }
        }
        unanswered.forEach(Asking::close);
        for (Passage passage : expired) {
            passage.outcome.completeExceptionally(new CellJException(
                    ErrorCode.UNAVAILABLE,
                    "No node took a call to %s in time (CELLJ_OPERATION_DEADLINE_MS). %s"
                            .formatted(cell, Objects.requireNonNull(last).getMessage()),
                    last));
        }
    }

    private boolean isHeldTooLong(Passage passage, long now) {
        long since = passage.heldSinceNanos.orElse(now);
        passage.heldSinceNanos = OptionalLong.of(since);
        return router.isClosed() || now - since >= limits.holdTime().toNanos();
    }

    private void send() {
        for (boolean first = true; ; first = false) {
            Passage next;
            Run current;
            synchronized (this) {
                if (first && sending) {
                    return;
                }
                sending = !holding && !probing && !waiting.isEmpty();
                if (!sending) {
                    retireIfEmpty();
                    return;
                }
                current = run == null ? router.newRun(cell, null) : run;
                run = current;
                next = waiting.remove();
                next.asking = null;
                next.sentNanos = time.nanoTime();
                probing = next.errand instanceof Errand.Probe;
                sent.add(next);
            }
            router.send(this, next, current);
        }
    }

    /** Learning who the owner is costs no pause, and nor does the first setback. */
    private void resumeOnceAllAreBack() {
        if (!sent.isEmpty()) {
            return;
        }
        if (refusal instanceof NotHereException || ++setbacks == 1 || router.isClosed()) {
            Threads.start(this::resume);
        } else {
            Duration pause = FIRST_PAUSE.multipliedBy(Math.min(setbacks - 1, LONGEST_PAUSE_MULTIPLE));
            time.schedule(pause, () -> Threads.start(this::resume));
        }
    }

    private void resume() {
        enforceDeadlines();
        synchronized (this) {
            holding = false;
            probing = false;
            Peer owner = refusal instanceof NotHereException elsewhere ? elsewhere.peer() : null;
            run = router.newRun(cell, owner);
            if (setbacks > 1 && waiting.size() > 1 && waiting.element().errand instanceof Errand.Addressed first) {
                // Its place is 0, ahead of all.
                waiting.add(new Passage(new Errand.Probe(first.cell()), new CompletableFuture<>()));
            }
        }
        send();
    }

    private void retireIfEmpty() {
        if (!holding && waiting.isEmpty() && sent.isEmpty()) {
            retired = true;
            router.forget(this);
        }
    }
}
