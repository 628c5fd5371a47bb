package dev.cellj.core.alarm;

import static java.lang.System.Logger.Level.WARNING;

import dev.cellj.core.turn.Threads;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.fleet.Residents.NextWake;
import dev.cellj.spi.storage.CellStream;
import dev.cellj.spi.time.Timekeeper;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * When each cell with an alarm next needs to run. One timer serves them all, so a cell costs no work until it is due.
 *
 * <p>An entry only prompts a look: the cell's database decides what is due. So an entry may be too early, and must
 * never be too late. A cell has one look at a time. A look that the runtime fails is repeated with back-off, for ever.
 */
public final class WakeSchedule {
    private static final System.Logger LOG = System.getLogger(WakeSchedule.class.getName());

    /** The timer is monotonic and alarms are not, so a jump of the wall clock is noticed within this time. */
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);

    /** Looks whose handler has yet to start. The rest of a burst waits here, where it costs least. */
    private static final int STARTING_LIMIT = 64;

    /** A cell that is slower to start gives up its place, so that it holds up no other's alarm. */
    private static final Duration STARTING_PATIENCE = Duration.ofSeconds(1);

    private static final Duration SKEW_PAUSE = Duration.ofSeconds(1);

    private final Timekeeper time;
    private final Waker waker;

    // All guarded by this.
    private final Map<CellKey, Entry> entries = new HashMap<>();
    private final NavigableSet<Entry> waiting =
            new TreeSet<>(Comparator.comparingLong(Entry::lookAtMillis).thenComparing(entry -> entry.cell));
    private Timekeeper.@Nullable Scheduled timer;
    private long timerAtMillis = CellStream.NEVER;
    private int starting;
    private boolean closed;

    public WakeSchedule(Timekeeper time, Waker waker) {
        this.time = time;
        this.waker = waker;
    }

    /** Sets the cell's wake time, which is {@link CellStream#NEVER} if it has none. */
    public synchronized void set(CellKey cell, long wakeAtMillis) {
        Entry entry = entries.computeIfAbsent(cell, Entry::new);
        waiting.remove(entry);
        entry.setDuringLook = true;
        if (entry.wakeAtMillis != wakeAtMillis) {
            // A new time ends any back-off.
            entry.notBeforeMillis = 0;
        }
        entry.wakeAtMillis = wakeAtMillis;
        file(entry);
    }

    /** Makes sure that the cell gets a look by that time. */
    public synchronized void lower(CellKey cell, long wakeAtMillis) {
        Entry entry = entries.get(cell);
        if (entry != null) {
            entry.setDuringLook = true;
        }
        if (wakeAtMillis < (entry == null ? CellStream.NEVER : entry.wakeAtMillis)) {
            set(cell, wakeAtMillis);
        }
    }

    /** Ends all back-off, and tries again the cells that had no code: a Worker has been deployed. */
    public synchronized void retryAll() {
        for (Entry entry : List.copyOf(entries.values())) {
            if (entry.notBeforeMillis != 0) {
                waiting.remove(entry);
                entry.notBeforeMillis = 0;
                file(entry);
            }
        }
    }

    /** Whether no look is due or under way. It costs a pass over the entries. */
    public synchronized boolean isQuiet() {
        return (waiting.isEmpty()
                        || waiting.first().lookAtMillis() > time.clock().millis())
                && entries.values().stream().noneMatch(entry -> entry.looking);
    }

    /** Starts no more looks. */
    public synchronized void close() {
        closed = true;
        if (timer != null) {
            timer.cancel();
        }
    }

    private void file(Entry entry) {
        if (entry.looking) {
            return;
        }
        if (entry.wakeAtMillis == CellStream.NEVER) {
            entries.remove(entry.cell);
        } else if (entry.notBeforeMillis != CellStream.NEVER) {
            waiting.add(entry);
            arm();
        }
    }

    private void arm() {
        if (closed || waiting.isEmpty() || starting == STARTING_LIMIT) {
            return;
        }
        long now = time.clock().millis();
        long at = Math.clamp(waiting.first().lookAtMillis(), now, now + LONGEST_WAIT.toMillis());
        if (at < timerAtMillis) {
            if (timer != null) {
                timer.cancel();
            }
            timerAtMillis = at;
            if (at == now) {
                Threads.start(this::startDueLooks);
            } else {
                timer = time.schedule(Duration.ofMillis(at - now), this::startDueLooks);
                if (time.clock().millis() != now) {
                    // The delay was worked out from a time that has passed, so the timer would be late by as much.
                    timerAtMillis = CellStream.NEVER;
                    arm();
                }
            }
        }
    }

    private void startDueLooks() {
        takeDue().forEach(this::look);
    }

    private synchronized List<Entry> takeDue() {
        timerAtMillis = CellStream.NEVER;
        long now = time.clock().millis();
        List<Entry> due = new ArrayList<>();
        while (!closed
                && starting < STARTING_LIMIT
                && !waiting.isEmpty()
                && waiting.first().lookAtMillis() <= now) {
            due.add(waiting.removeFirst());
            due.getLast().looking = true;
            due.getLast().setDuringLook = false;
            starting++;
        }
        arm();
        return due;
    }

    private void look(Entry entry) {
        AtomicBoolean counted = new AtomicBoolean(true);
        Runnable started = () -> {
            if (counted.getAndSet(false)) {
                freeStartingPlace();
            }
        };
        Timekeeper.Scheduled patience = time.schedule(STARTING_PATIENCE, started);
        CompletableFuture<@Nullable Object> done = new CompletableFuture<>();
        var _ = done.whenComplete((outcome, failure) -> {
            patience.cancel();
            started.run();
            ended(entry, outcome, failure);
        });
        try {
            waker.wake(entry.cell, started, done);
        } catch (RuntimeException e) {
            done.completeExceptionally(e);
        }
    }

    private synchronized void freeStartingPlace() {
        starting--;
        arm();
    }

    private synchronized void ended(Entry entry, @Nullable Object outcome, @Nullable Throwable failure) {
        entry.looking = false;
        if (failure == null) {
            entry.failures = 0;
            entry.notBeforeMillis = Waker.NO_CODE.equals(outcome) && !waker.hasCode(entry.cell) ? CellStream.NEVER : 0;
            if (outcome instanceof Forwarded(NextWake next) && !entry.setDuringLook) {
                leaveToOwner(entry, next.atMillis());
            }
        } else {
            Duration pause = Backoff.after(++entry.failures);
            entry.notBeforeMillis = time.clock().millis() + pause.toMillis();
            if (!closed) {
                LOG.log(
                        WARNING,
                        "The alarm of %s could not run; trying again in %d s. %s"
                                .formatted(entry.cell, pause.toSeconds(), failure));
            }
        }
        file(entry);
    }

    /** The owner watches the cell from now on, but a time that its slower clock has yet to reach stays this node's. */
    private void leaveToOwner(Entry entry, long ownersWakeMillis) {
        if (ownersWakeMillis == entry.wakeAtMillis) {
            entry.notBeforeMillis = time.clock().millis() + SKEW_PAUSE.toMillis();
        } else {
            entry.wakeAtMillis = CellStream.NEVER;
        }
    }

    /** What a look completes with if another node has made it. */
    public record Forwarded(NextWake next) {}

    /** Has a cell look at its alarms. */
    public interface Waker {
        /** What a look completes with if no deployed Worker has the cell's class. */
        Object NO_CODE = new Object();

        /**
         * Starts the look without blocking. Before it completes, the cell has set its next wake time.
         *
         * @param started to be run when the cell is awake and about to look
         */
        void wake(CellKey cell, Runnable started, CompletableFuture<@Nullable Object> done);

        boolean hasCode(CellKey cell);
    }

    private static final class Entry {
        final CellKey cell;
        long wakeAtMillis = CellStream.NEVER;
        long notBeforeMillis;
        int failures;
        boolean looking;
        boolean setDuringLook;

        Entry(CellKey cell) {
            this.cell = cell;
        }

        long lookAtMillis() {
            return Math.max(wakeAtMillis, notBeforeMillis);
        }
    }
}
