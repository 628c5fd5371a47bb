package dev.cellj.loader.plugin;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.loader.layer.Layer;
import dev.cellj.spi.Extension;
import dev.cellj.spi.Plugin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The plugins of a folder. Each sub-folder holds one plugin's JAR and its libraries, and becomes one layer. */
public final class Plugins implements AutoCloseable {
    private final Path folder;
    private final List<Layer> layers = new ArrayList<>();
    private final List<Supplied<?>> extensions = new ArrayList<>();
    private final Map<String, Path> suppliers = new HashMap<>();

    private Plugins(Path folder) {
        this.folder = folder;
    }

    /** Loads the plugins, and starts none of their extensions. Fails with {@link ErrorCode#BAD_DEPLOYMENT}. */
    public static Plugins load(Path folder) {
        Plugins plugins = new Plugins(folder);
        try {
            children(folder, Files::isDirectory).forEach(plugins::add);
            return plugins;
        } catch (RuntimeException e) {
            plugins.close();
            throw e;
        }
    }

    /**
     * The extension of that kind and name. Its factory runs with its plugin's context class loader.
     *
     * @throws CellJException {@link ErrorCode#BAD_SETTING} if there is none
     */
    public <T> Extension<T> extension(Class<T> kind, String name) {
        List<String> available = new ArrayList<>();
        for (Supplied<?> supplied : extensions) {
            Extension<?> extension = supplied.extension();
            if (extension.kind() == kind) {
                if (extension.name().equals(name)) {
                    return new Extension<>(
                            kind,
                            name,
                            host -> kind.cast(supplied.layer()
                                    .callInside(() -> extension.factory().apply(host))));
                }
                available.add(extension.name());
            }
        }
        throw new CellJException(
                ErrorCode.BAD_SETTING,
                "No plugin in %s supplies the %s '%s'. Available: %s."
                        .formatted(
                                folder,
                                kind.getSimpleName(),
                                name,
                                available.isEmpty() ? "none" : String.join(", ", available)));
    }

    /** Closes the plugins' JARs. Stop their extensions first. */
    @Override
    public void close() {
        layers.forEach(Layer::close);
    }

    private void add(Path home) {
        Layer layer = Layer.ofPaths(
                String.valueOf(home.getFileName()),
                children(home, file -> file.toString().endsWith(".jar")));
        layers.add(layer);
        layer.trust();
        if (layer.callInside(() -> register(layer, home)) == 0) {
            throw new CellJException(
                    ErrorCode.BAD_DEPLOYMENT,
                    "No JAR in %s provides %s. Declare it in module-info.java or META-INF/services."
                            .formatted(home, Plugin.class.getName()));
        }
    }

    private int register(Layer layer, Path home) {
        int found = 0;
        try {
            for (Plugin plugin : ServiceLoader.load(Plugin.class, layer.classLoader())) {
                found++;
                claim("the plugin '" + plugin.name() + "'", home);
                for (Extension<?> extension : plugin.extensions()) {
                    claim("the " + extension.kind().getName() + " '" + extension.name() + "'", home);
                    extensions.add(new Supplied<>(extension, layer));
                }
            }
            return found;
        } catch (CellJException e) {
            throw e;
        } catch (ServiceConfigurationError | LinkageError | RuntimeException e) {
            String cause = e.getCause() == null ? e.toString() : e + ", because of " + e.getCause();
            throw new CellJException(
                    ErrorCode.BAD_DEPLOYMENT, "The plugin in " + home + " failed to load: " + cause, e);
        }
    }

    private void claim(String what, Path home) {
        Path earlier = suppliers.putIfAbsent(what, home);
        if (earlier != null) {
            throw new CellJException(
                    ErrorCode.BAD_DEPLOYMENT, "Both %s and %s supply %s. Remove one.".formatted(earlier, home, what));
        }
    }

    private static List<Path> children(Path folder, Predicate<Path> wanted) {
        try (Stream<Path> children = Files.list(folder)) {
            return children.filter(child -> !String.valueOf(child.getFileName()).startsWith("."))
                    .filter(wanted)
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new CellJException(
                    ErrorCode.BAD_DEPLOYMENT, "The plugin folder " + folder + " cannot be read: " + e, e);
        }
    }

    private record Supplied<T>(Extension<T> extension, Layer layer) {}
}
