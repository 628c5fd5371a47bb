package dev.cellj.workflows;

import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/** The threads of one execution that are blocked, and the count of its branches that are not. Used only in turns. */
final class Waiters {
    private final Set<Waiter> blocked = new LinkedHashSet<>();
    private int busyBranches = 1;
    private int blockedStrangers;

    /**
     * One blocked thread. Whatever wakes it, it asks again.
     *
     * @param isStranger whether the workflow's code made the thread itself, so that it is no branch
     * @param topic the type of an event or a branch that it waits for, if any
     */
    private record Waiter(
            CompletableFuture<Boolean> woken, boolean isStranger, Optional<Instant> due, Optional<?> topic) {}

    CompletableFuture<Boolean> block(boolean isStranger, Optional<Instant> due, Optional<?> topic) {
        Waiter waiter = new Waiter(new CompletableFuture<>(), isStranger, due, topic);
        blocked.add(waiter);
        count(waiter, 1);
        return waiter.woken;
    }

    void branchStarted() {
        busyBranches++;
    }

    void branchEnded() {
        busyBranches--;
    }

    void wakeAll() {
        wake(_ -> true);
    }

    void wakeDue(Instant now) {
        wake(waiter -> waiter.due.filter(due -> !due.isAfter(now)).isPresent());
    }

    void wakeFor(Object topic) {
        wake(waiter -> waiter.topic.equals(Optional.of(topic)));
    }

    /** An event is taken once, so it wakes only the thread that has waited longest and is not past its deadline. */
    void wakeFirstFor(String eventType, Instant now) {
        Optional<String> topic = Optional.of(eventType);
        blocked.stream()
                .filter(waiter -> waiter.topic.equals(topic)
                        && waiter.due.filter(now::isAfter).isEmpty())
                .findFirst()
                .ifPresent(this::release);
    }

    /** Whether, as far as is known, nothing goes on until one of them is woken. */
    boolean areAll() {
        return !blocked.isEmpty() && (busyBranches == 0 || includeStrangers());
    }

    boolean includeStrangers() {
        return blockedStrangers > 0;
    }

    Optional<Instant> firstDue() {
        return blocked.stream().flatMap(waiter -> waiter.due.stream()).min(Comparator.naturalOrder());
    }

    private void wake(Predicate<Waiter> which) {
        blocked.stream().filter(which).toList().forEach(this::release);
    }

    private void release(Waiter waiter) {
        blocked.remove(waiter);
        count(waiter, -1);
        waiter.woken.complete(true);
    }

    private void count(Waiter waiter, int change) {
        if (waiter.isStranger) {
            blockedStrangers += change;
        } else {
            busyBranches -= change;
        }
    }
}
