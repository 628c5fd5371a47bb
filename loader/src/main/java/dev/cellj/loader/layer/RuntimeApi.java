package dev.cellj.loader.layer;

import dev.cellj.api.Worker;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ResolvedModule;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What every layer shares with the host. The runtime API is a named module in a node, and may not be in a test. */
public final class RuntimeApi {
    static final String NAME = "dev.cellj.api";
    static final Module MODULE = Worker.class.getModule();
    static final ModuleLayer LAYER = MODULE.isNamed() ? MODULE.getLayer() : ModuleLayer.boot();
    static final ModuleDescriptor DESCRIPTOR = MODULE.isNamed()
            ? MODULE.getDescriptor()
            : ModuleFinder.of(location()).find(NAME).orElseThrow().descriptor();

    /** The Jakarta modules that a node has beside it. A test on the class path has none. */
    private static final List<ResolvedModule> JAKARTA = Stream.of(
                    "jakarta.annotation",
                    "jakarta.inject",
                    "jakarta.json",
                    "jakarta.json.bind",
                    "jakarta.ws.rs",
                    "org.eclipse.parsson")
            .flatMap(name -> LAYER.configuration().findModule(name).stream())
            .toList();

    private static final List<ModuleDescriptor> SHARED = Stream.concat(
                    Stream.of(DESCRIPTOR),
                    JAKARTA.stream().map(module -> module.reference().descriptor()))
            .toList();
    private static final Set<String> PACKAGES =
            SHARED.stream().flatMap(module -> module.packages().stream()).collect(Collectors.toUnmodifiableSet());

    private RuntimeApi() {}

    /** What a Worker is compiled against: the runtime API and the Jakarta APIs. */
    public static List<Path> locations() {
        return Stream.concat(
                        Stream.of(location()),
                        JAKARTA.stream()
                                .map(module ->
                                        Path.of(module.reference().location().orElseThrow())))
                .toList();
    }

    static boolean sharesModule(String name) {
        return SHARED.stream().anyMatch(module -> module.name().equals(name));
    }

    static boolean sharesPackage(String name) {
        return PACKAGES.contains(name);
    }

    /** The runtime API's JAR or class folder. */
    public static Path location() {
        return Path.of(URI.create(
                Worker.class.getProtectionDomain().getCodeSource().getLocation().toString()));
    }
}
