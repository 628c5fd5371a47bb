import org.jspecify.annotations.NullMarked;

/** Cron: runs Workers at set times, once across a fleet. */
@NullMarked
module dev.cellj.cron {
    requires static org.jspecify;
    requires dev.cellj.api;
    requires dev.cellj.terminal;

    provides dev.cellj.spi.Plugin with
            dev.cellj.cron.CronPlugin;
}
