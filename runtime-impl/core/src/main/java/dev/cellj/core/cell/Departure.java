package dev.cellj.core.cell;

import dev.cellj.api.CellJException;
import dev.cellj.core.turn.Threads;
import dev.cellj.core.turn.Turns;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.fleet.Residents.Manner;
import dev.cellj.spi.time.Timekeeper;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Finds the moment at which a {@link Vacancy} can take a cell's place: when it is idle, or between two of its events.
 *
 * <p>A cell that must go, and whose events always overlap, is given no new calls for the second half of the grace, so
 * that those it has can end. Not sooner, since they may be waiting for calls that come back to it.
 *
 * <p>The outcome is decided once, inside the directory's lock on the cell.
 */
final class Departure {
    private static final Duration QUIET_PATIENCE = Duration.ofMillis(250);
    private static final Duration RETRY = Duration.ofMillis(10);

    private final CellDirectory directory;
    private final Timekeeper time;
    private final Duration grace;
    private final CellKey key;
    private final Manner manner;
    private final Runnable work;
    private final CompletableFuture<Boolean> done = new CompletableFuture<>();
    private volatile boolean decided;

    Departure(CellDirectory directory, CellKey key, Manner manner, Runnable work) {
        this.directory = directory;
        this.key = key;
        this.manner = manner;
        this.work = work;
        time = directory.platform().time();
        grace = directory.platform().limits().stopGrace();
    }

    CompletableFuture<Boolean> start() {
        attempt();
        if (!decided) {
            time.schedule(manner == Manner.SOON ? grace.dividedBy(2) : QUIET_PATIENCE, this::losePatience);
        }
        return done;
    }

    private void attempt() {
        if (directory.changeTenant(key, this::replaceIfIdle) instanceof Activation busy && !decided) {
            Runnable again = () -> time.schedule(RETRY, this::attempt);
            if (!busy.hasClass()) {
                again.run();
                return;
            }
            try {
                var _ = busy.turns().start(() -> pause(busy)).whenComplete((_, _) -> again.run());
            } catch (CellJException endedOrFull) {
                again.run();
            }
        }
    }

    private @Nullable Tenant replaceIfIdle(@Nullable Tenant current) {
        if (decided) {
            return current;
        }
        if (wouldBeNoticed(current)) {
            return stay(current);
        }
        boolean busy = current instanceof Activation cell
                && !cell.turns().retire()
                && !cell.turns().hasEnded();
        return busy ? current : vacancyAfter(current);
    }

    /** Runs as an event of the cell's own, and so between two others. */
    private boolean pause(Activation cell) {
        if (manner == Manner.SOON) {
            cell.turns().prepareToLeave();
        }
        cell.turns().exclusion().sync();
        directory.changeTenant(key, current -> {
            if (decided || !cell.equals(current) || wouldBeNoticed(cell)) {
                return current;
            }
            Optional<List<Turns.Queued>> queued = cell.turns().handOver();
            return queued.isEmpty() ? current : directory.passOn(cell, queued.get(), vacancyAfter(cell));
        });
        return true;
    }

    private void losePatience() {
        directory.changeTenant(key, current -> {
            if (decided) {
                return current;
            }
            if (manner == Manner.IF_QUIET) {
                return stay(current);
            }
            if (current instanceof Activation cell) {
                long deadlineNanos = time.nanoTime() + grace.dividedBy(2).toNanos();
                Threads.start(() -> retireBy(cell, deadlineNanos));
            }
            return vacancyAfter(current);
        });
    }

    private void retireBy(Activation cell, long deadlineNanos) {
        cell.turns().prepareToLeave();
        if (time.nanoTime() - deadlineNanos >= 0) {
            cell.leave("it had to move to another node.");
        } else if (!cell.turns().retire() && !cell.turns().hasEnded()) {
            time.schedule(RETRY, () -> retireBy(cell, deadlineNanos));
        }
    }

    private boolean wouldBeNoticed(@Nullable Tenant current) {
        return manner == Manner.IF_QUIET
                && (directory.rooms().hasSockets(key)
                        || (current instanceof Activation cell && cell.turns().isPinned()));
    }

    private @Nullable Tenant stay(@Nullable Tenant current) {
        decided = true;
        Threads.start(() -> done.complete(false));
        return current;
    }

    private Tenant vacancyAfter(@Nullable Tenant predecessor) {
        decided = true;
        Runnable emptied = () -> {
            directory.rooms().evacuate(key);
            work.run();
        };
        return directory.listUntilClosed(key, new Vacancy(predecessor, emptied, done));
    }
}
