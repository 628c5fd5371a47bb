package dev.cellj.core.turn;

import dev.cellj.spi.time.Timekeeper;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;

/** A cell's named locks, owned by events. Used only in turns, so the table needs no lock of its own. */
public final class TurnLocks {
    private final Turns turns;
    private final Map<String, Holding> held = new HashMap<>();

    TurnLocks(Turns turns) {
        this.turns = turns;
    }

    public Lock named(String name) {
        return new Handle(name);
    }

    void releaseAll(Event event) {
        if (!held.isEmpty()) {
            for (Map.Entry<String, Holding> lock : List.copyOf(held.entrySet())) {
                if (lock.getValue().owner == event) {
                    handOn(lock.getKey(), lock.getValue());
                }
            }
        }
    }

    private void handOn(String name, Holding holding) {
        Map.Entry<Event, CompletableFuture<@Nullable Void>> next = holding.waiting.pollFirstEntry();
        if (next == null) {
            held.remove(name);
        } else {
            holding.owner = next.getKey();
            holding.count = 1;
            next.getValue().complete(null);
        }
    }

    private static final class Holding {
        final SequencedMap<Event, CompletableFuture<@Nullable Void>> waiting = new LinkedHashMap<>();
        Event owner;
        int count;

        Holding(Event owner) {
            this.owner = owner;
        }
    }

    private final class Handle implements Lock {
        private final String name;

        Handle(String name) {
            this.name = name;
        }

        @Override
        public void lock() {
            if (!tryLock()) {
                waitUntil(new CompletableFuture<>());
            }
        }

        @Override
        public void lockInterruptibly() {
            lock();
        }

        @Override
        public boolean tryLock() {
            Event event = turns.requireTurn();
            Holding holding = held.computeIfAbsent(name, _ -> new Holding(event));
            if (holding.owner != event) {
                return false;
            }
            holding.count++;
            return true;
        }

        @Override
        public boolean tryLock(long timeout, TimeUnit unit) {
            if (tryLock()) {
                return true;
            }
            CompletableFuture<@Nullable Void> wake = new CompletableFuture<>();
            Timekeeper.Scheduled limit =
                    turns.time().schedule(Duration.ofNanos(unit.toNanos(timeout)), () -> wake.complete(null));
            try {
                return waitUntil(wake);
            } finally {
                limit.cancel();
            }
        }

        @Override
        public void unlock() {
            Event event = turns.requireTurn();
            Holding holding = held.get(name);
            if (holding == null || holding.owner != event) {
                throw new IllegalMonitorStateException("This event does not hold the lock '" + name + "'.");
            }
            if (--holding.count == 0) {
                handOn(name, holding);
            }
        }

        @Override
        public Condition newCondition() {
            throw new UnsupportedOperationException("A cell's lock has no conditions.");
        }

        /** Queues for the lock, which another event holds, and says whether it came before the wait ended. */
        private boolean waitUntil(CompletableFuture<@Nullable Void> wake) {
            Event event = turns.requireTurn();
            Holding holding = Objects.requireNonNull(held.get(name));
            holding.waiting.put(event, wake);
            try {
                Waits.join("Waiting for a lock", wake);
            } finally {
                // After a reset this thread has no turn, and the table no further use.
                if (!turns.hasEnded()) {
                    holding.waiting.remove(event);
                }
            }
            return holding.owner == event;
        }
    }
}
