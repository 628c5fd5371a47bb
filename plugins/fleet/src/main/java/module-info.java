import org.jspecify.annotations.NullMarked;

/** Durability and ownership for nodes that share a bucket. It is open so that the host can write its records as JSON. */
@NullMarked
open module dev.cellj.fleet {
    requires static org.jspecify;
    requires transitive dev.cellj.api;
    requires dev.cellj.ltx;
    requires dev.cellj.segments;

    provides dev.cellj.spi.Plugin with
            dev.cellj.fleet.FleetPlugin;
}
