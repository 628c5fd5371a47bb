package dev.cellj.boot;

import static java.util.stream.Collectors.toSet;

import java.lang.module.Configuration;
import java.lang.module.ModuleFinder;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * The entry point. Everything in the boot layer is visible to Workers and plugins, so it holds only the JDK, the APIs
 * and this class. The host and its libraries get a child layer, of which theirs are siblings.
 */
final class Boot {
    private static final String CLI = "dev.cellj.cli";

    private Boot() {}

    static void main(String[] arguments) throws ReflectiveOperationException {
        ModuleLayer.Controller host = defineHostLayer(Path.of(System.getProperty("cellj.home"), "lib"));
        Module cli = host.layer().findModule(CLI).orElseThrow();
        host.addExports(cli, CLI, Boot.class.getModule());
        // The host's libraries find their service providers through this.
        Thread.currentThread().setContextClassLoader(cli.getClassLoader());
        cli.getClassLoader()
                .loadClass(CLI + ".Main")
                .getMethod("main", String[].class)
                .invoke(null, (Object) arguments);
    }

    @SuppressWarnings("restricted") // bin/cellj grants this module native access, to pass on to the host.
    private static ModuleLayer.Controller defineHostLayer(Path libraries) {
        ModuleFinder finder = ModuleFinder.of(libraries);
        Set<String> names = finder.findAll().stream()
                .map(module -> module.descriptor().name())
                .collect(toSet());
        ModuleLayer boot = ModuleLayer.boot();
        Configuration configuration = boot.configuration().resolve(finder, ModuleFinder.of(), names);
        ModuleLayer.Controller host = ModuleLayer.defineModulesWithOneLoader(
                configuration, List.of(boot), ClassLoader.getPlatformClassLoader());
        host.layer().modules().forEach(host::enableNativeAccess);
        return host;
    }
}
