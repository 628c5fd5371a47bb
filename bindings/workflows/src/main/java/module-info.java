import org.jspecify.annotations.NullMarked;

/** Durable workflows. */
@NullMarked
module dev.cellj.workflows {
    requires static org.jspecify;
    requires dev.cellj.api;
    requires dev.cellj.terminal;

    provides dev.cellj.spi.Plugin with
            dev.cellj.workflows.WorkflowsPlugin;
}
