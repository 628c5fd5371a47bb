import org.jspecify.annotations.NullMarked;

/** Static assets: serves a folder of a Worker's files, in front of the Worker and through a binding. */
@NullMarked
module dev.cellj.assets {
    requires static org.jspecify;
    requires dev.cellj.api;

    provides dev.cellj.spi.Plugin with
            dev.cellj.assets.AssetsPlugin;
}
