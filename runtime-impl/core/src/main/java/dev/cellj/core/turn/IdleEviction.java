package dev.cellj.core.turn;

import dev.cellj.spi.time.Timekeeper;
import java.time.Duration;

/** Takes an instance out of memory once it has had no event for some time. */
public final class IdleEviction {
    private final Turns turns;
    private final Duration idle;
    private volatile Timekeeper.Scheduled check = () -> {};

    private IdleEviction(Turns turns, Duration idle) {
        this.turns = turns;
        this.idle = idle;
    }

    public static IdleEviction start(Turns turns, Duration idle) {
        IdleEviction eviction = new IdleEviction(turns, idle);
        eviction.checkAfter(idle);
        return eviction;
    }

    /** Lets go of an instance that has ended in another way. */
    public void cancel() {
        check.cancel();
    }

    private void checkAfter(Duration delay) {
        check = turns.time().schedule(delay, () -> {
            Duration left = idle.minusNanos(turns.nanoTime() - turns.lastEventNanos());
            if (!turns.hasEnded() && (left.isPositive() || !turns.retire())) {
                checkAfter(left.isPositive() ? left : idle);
            }
        });
    }
}
