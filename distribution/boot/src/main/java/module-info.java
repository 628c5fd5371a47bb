import org.jspecify.annotations.NullMarked;

/** Starts the host in a module layer of its own, out of sight of Workers and plugins. */
@NullMarked
module dev.cellj.boot {
    requires static org.jspecify;

    // Not used here: this puts them in the boot layer, for Workers, plugins and the host to share.
    requires jakarta.annotation;
    requires jakarta.inject;
    requires jakarta.json;
    requires jakarta.json.bind;
    requires jakarta.ws.rs;
    requires org.eclipse.parsson;
}
