import org.jspecify.annotations.NullMarked;

/** Durability for one process on its own disk. */
@NullMarked
module dev.cellj.local {
    requires static org.jspecify;
    requires transitive dev.cellj.api;
    requires transitive dev.cellj.disk;
    requires dev.cellj.segments;

    exports dev.cellj.local;

    provides dev.cellj.spi.Plugin with
            dev.cellj.local.LocalPlugin;
}
