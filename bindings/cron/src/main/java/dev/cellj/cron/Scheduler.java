package dev.cellj.cron;

import dev.cellj.spi.binding.PluginScope;
import java.util.Optional;

/** A Worker's {@link CronCell}, as its callers see it. */
interface Scheduler {
    /**
     * Has the cell follow the schedule that its own node offers. The caller sends none, so one with an old version does no
     * harm. Returns false if that node offers none.
     */
    boolean arm();

    /** Runs the handler as soon as no other run is under way, and waits. It is not retried. */
    Outcome trigger(Optional<String> cron);

    static Scheduler of(String worker, PluginScope scope) {
        return scope.cells(CronCell.class, Scheduler.class).getByName(worker);
    }
}
