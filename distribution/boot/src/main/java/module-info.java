import org.jspecify.annotations.NullMarked;

/** Starts the host in a module layer of its own, out of sight of Workers and plugins. */
@NullMarked
module dev.cellj.boot {
    requires static org.jspecify;
}
