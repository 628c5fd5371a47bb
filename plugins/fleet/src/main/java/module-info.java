import org.jspecify.annotations.NullMarked;

/** Durability and ownership for nodes that share a bucket. */
@NullMarked
module dev.cellj.fleet {
    requires static org.jspecify;
    requires transitive dev.cellj.api;
    requires dev.cellj.ltx;
    requires dev.cellj.segments;

    provides dev.cellj.spi.Plugin with
            dev.cellj.fleet.FleetPlugin;
}
