import org.jspecify.annotations.NullMarked;

/** Turns folders and JARs into Workers and plugins, each in a module layer of its own. */
@NullMarked
module dev.cellj.loader {
    requires static org.jspecify;
    requires transitive dev.cellj.api;
    requires java.compiler;
    requires org.apache.commons.compress;
    requires tools.jackson.core;
    requires tools.jackson.dataformat.toml;

    exports dev.cellj.loader;
    exports dev.cellj.loader.bundle;
    exports dev.cellj.loader.manifest;
    exports dev.cellj.loader.plugin;
    exports dev.cellj.loader.source;

    uses dev.cellj.spi.Plugin;
}
