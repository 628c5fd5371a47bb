import org.jspecify.annotations.NullMarked;

/** Workers and cells: turns, gates, stubs and storage. It reaches the platform only through ports. */
@NullMarked
module dev.cellj.core {
    requires static org.jspecify;
    requires transitive dev.cellj.api;
    requires transitive dev.cellj.values;

    exports dev.cellj.core;
    exports dev.cellj.core.route;
}
