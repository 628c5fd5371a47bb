import org.jspecify.annotations.NullMarked;

/** The Worker Loader: runs code that is known only at run time, in isolates. */
@NullMarked
module dev.cellj.isolates {
    requires static org.jspecify;
    requires dev.cellj.api;
    requires dev.cellj.sandbox;
    requires dev.cellj.values;
    requires java.compiler;
    requires tools.jackson.core;

    provides dev.cellj.spi.Plugin with
            dev.cellj.isolates.LoaderPlugin;
}
