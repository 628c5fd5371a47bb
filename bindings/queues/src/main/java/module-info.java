import org.jspecify.annotations.NullMarked;

/** Queues. */
@NullMarked
module dev.cellj.queues {
    requires static org.jspecify;
    requires dev.cellj.api;
    requires dev.cellj.terminal;

    provides dev.cellj.spi.Plugin with
            dev.cellj.queues.QueuesPlugin;
}
