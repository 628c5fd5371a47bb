package dev.cellj.loader.layer;

import dev.cellj.api.Worker;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.net.URI;
import java.nio.file.Path;

/** The one module that every layer shares with the host. It is a named module in a node, and may not be in a test. */
public final class RuntimeApi {
    static final String NAME = "dev.cellj.api";
    static final Module MODULE = Worker.class.getModule();
    static final ModuleLayer LAYER = MODULE.isNamed() ? MODULE.getLayer() : ModuleLayer.boot();
    static final ModuleDescriptor DESCRIPTOR = MODULE.isNamed()
            ? MODULE.getDescriptor()
            : ModuleFinder.of(location()).find(NAME).orElseThrow().descriptor();

    private RuntimeApi() {}

    /** Its JAR or class folder. */
    public static Path location() {
        return Path.of(URI.create(
                Worker.class.getProtectionDomain().getCodeSource().getLocation().toString()));
    }
}
