package dev.cellj.fleet.sim;

import dev.cellj.spi.CellKey;
import dev.cellj.spi.lease.Epoch;
import dev.cellj.spi.lease.Lease;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** The safety checker. It sees only requests, answers and epochs, and fails the run at the first that cannot be. */
final class History {
    private static final long NEVER = Long.MAX_VALUE;

    private final Scheduler scheduler;
    private final Map<CellKey, List<Seen>> answers = new HashMap<>();
    /** With the time of each one's answer. One that has none may take effect at any time. */
    private final Map<Request, Long> deletions = new LinkedHashMap<>();

    private final Map<String, Lifetime> writers = new HashMap<>();
    private final Map<CellKey, Lease> lastOwners = new HashMap<>();
    private final Set<Integer> pendingAlarms = new HashSet<>();
    private final Map<Lease, Lifetime> processes = new HashMap<>();
    private int requests;
    private boolean readsAreFresh = true;

    private record Seen(Request request, long endedNanos, Contents contents) {
        @Override
        public String toString() {
            return request + " gave " + contents.writes();
        }
    }

    History(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    /** The clocks will be too far apart for reads to be fresh. All else must still hold. */
    void allowStaleReads() {
        readsAreFresh = false;
    }

    Request begin(Request.Kind kind, CellKey key) {
        return new Request(++requests, kind, key, scheduler.now(), new CompletableFuture<>());
    }

    /** Says how the cell has changed hands, if it has. */
    Optional<Coverage.Event> acquired(CellKey cell, Epoch epoch, Lifetime process, Lease lease) {
        Lifetime other = writers.putIfAbsent(cell + " " + epoch, process);
        require(
                other == null || other.equals(process),
                () -> "Two writers: %s and %s both have %s in %s".formatted(other, process, cell, epoch));
        processes.put(lease, process);
        return Optional.ofNullable(lastOwners.put(cell, lease))
                .filter(last -> !last.equals(lease))
                .map(last -> last.isHeld()
                                && !Objects.requireNonNull(processes.get(last)).isDead()
                        ? Coverage.Event.HAND_OVERS
                        : Coverage.Event.TAKEOVERS);
    }

    void deleting(Request request) {
        deletions.put(request, NEVER);
    }

    void deleted(Request request) {
        deletions.put(request, scheduler.now());
    }

    void alarmSet(Request request) {
        pendingAlarms.add(request.number());
    }

    /** Whether an alarm was set that has not been seen to be gone. It may never have been stored. */
    boolean mayHaveAlarms() {
        return !pendingAlarms.isEmpty();
    }

    void answered(Request request, Contents contents, boolean wrote) {
        Seen now = new Seen(request, scheduler.now(), contents);
        List<Seen> earlier = answers.computeIfAbsent(request.key(), _ -> new ArrayList<>());
        for (Seen before : earlier) {
            requireOneHistory(before, now);
            if (before.endedNanos < request.beganNanos() && (wrote || readsAreFresh)) {
                requireNothingLost(before, now, wrote);
                requireNoDeletionUndone(before, now);
            }
        }
        earlier.add(now);
        contents.writes().stream()
                .filter(write -> write != contents.alarmSetBy())
                .forEach(pendingAlarms::remove);
    }

    private void requireOneHistory(Seen one, Seen other) {
        require(
                one.contents.isPrefixOf(other.contents)
                        || other.contents.isPrefixOf(one.contents)
                        || (!shareAStart(one, other)
                                && (mayBeDeletedBetween(one, other)
                                        || mayBeDeletedBetween(other, one)
                                        || (!readsAreFresh
                                                && deletions.keySet().stream()
                                                        .anyMatch(deletion -> covers(deletion, one))))),
                () -> "A count was returned twice: " + one + ", and " + other);
    }

    private void requireNothingLost(Seen before, Seen now, boolean wrote) {
        require(
                before.contents.isPrefixOf(now.contents)
                        || (!shareAStart(before, now) && mayBeDeletedBetween(before, now)),
                () -> (wrote ? "A write was lost: " : "A read is stale, or a write was lost: ") + before + ", and then "
                        + now);
    }

    private void requireNoDeletionUndone(Seen before, Seen now) {
        if (shareAStart(before, now)) {
            deletions.forEach((deletion, ended) -> require(
                    !covers(deletion, now)
                            || before.endedNanos >= deletion.beganNanos()
                            || ended >= now.request.beganNanos(),
                    () -> "A deletion was undone: " + before + ", then came " + deletion + ", and then " + now));
        }
    }

    /** A stale read shows the cell as it was before the read began, so then only the deletion's start counts. */
    private boolean mayBeDeletedBetween(Seen first, Seen second) {
        boolean fresh = readsAreFresh || first.contents.writes().contains(first.request.number());
        return deletions.entrySet().stream()
                .anyMatch(deletion -> covers(deletion.getKey(), first)
                        && (!fresh || deletion.getValue() >= first.request.beganNanos())
                        && deletion.getKey().beganNanos() <= second.endedNanos);
    }

    /** Whether no deletion lies between the two, since both have the same first write. */
    private static boolean shareAStart(Seen one, Seen other) {
        List<Integer> writes = one.contents.writes();
        return !writes.isEmpty() && other.contents.writes().indexOf(writes.getFirst()) == 0;
    }

    private static boolean covers(Request deletion, Seen seen) {
        return seen.request.key().value().startsWith(deletion.key().value());
    }

    private void require(boolean condition, Supplier<String> violation) {
        if (!condition) {
            scheduler.fail(new AssertionError(violation.get()));
        }
    }
}
