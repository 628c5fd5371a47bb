package dev.cellj.core.alarm;

import dev.cellj.core.turn.Output;
import dev.cellj.core.turn.Turns;
import dev.cellj.spi.CellKey;
import java.util.function.LongConsumer;

/**
 * Tells the schedule of one activation's wake times. An earlier time counts at once, and a later one only when it is
 * durable, because a commit that is not yet proved may or may not survive.
 */
public final class WakePublisher implements LongConsumer {
    private final WakeSchedule schedule;
    private final CellKey cell;
    private final Turns turns;

    /** Guarded by this. */
    private long latestChange;

    public WakePublisher(WakeSchedule schedule, CellKey cell, Turns turns) {
        this.schedule = schedule;
        this.cell = cell;
        this.turns = turns;
    }

    /** Called in the turn that is about to commit the wake time. */
    @Override
    public void accept(long wakeAtMillis) {
        long change = lower(wakeAtMillis);
        turns.emit(Output.of(() -> settle(change, wakeAtMillis)));
    }

    private synchronized long lower(long wakeAtMillis) {
        schedule.lower(cell, wakeAtMillis);
        return ++latestChange;
    }

    private synchronized void settle(long change, long wakeAtMillis) {
        // Under the schedule's lock, so that a later activation's time cannot come in between.
        synchronized (schedule) {
            if (change == latestChange && !turns.hasEnded()) {
                schedule.set(cell, wakeAtMillis);
            }
        }
    }
}
