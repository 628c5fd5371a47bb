import org.jspecify.annotations.NullMarked;

/** Turns folders and JARs into Workers and plugins, each in a module layer of its own. */
@NullMarked
module dev.cellj.loader {
    requires static org.jspecify;
    requires transitive dev.cellj.api;
    requires java.compiler;
    requires tools.jackson.core;
    requires tools.jackson.dataformat.toml;

    exports dev.cellj.loader;
    exports dev.cellj.loader.manifest;
    exports dev.cellj.loader.plugin;

    uses dev.cellj.spi.Plugin;
}
