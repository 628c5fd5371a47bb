package dev.cellj.loader.plugin;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.loader.manifest.Manifest;
import dev.cellj.spi.Plugin;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.InvalidModuleDescriptorException;
import java.lang.module.ModuleDescriptor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** Finds plugins on disk, without loading any of their code. */
public final class PluginFiles {
    private static final String SERVICE = Plugin.class.getName();

    private PluginFiles() {}

    /**
     * Whether this is a JAR that provides a plugin and has no Worker's manifest, or a folder with such a JAR. An
     * unreadable JAR is none, so it is reported once, as a broken Worker.
     */
    public static boolean isPlugin(Path path) {
        return jarsOf(path).stream().anyMatch(PluginFiles::isPluginJar);
    }

    /** The JAR itself, or those in the folder. */
    static List<Path> jarsOf(Path path) {
        return Files.isDirectory(path) ? children(path, PluginFiles::isJar) : isJar(path) ? List.of(path) : List.of();
    }

    static List<Path> children(Path folder, Predicate<Path> wanted) {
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

    private static boolean isJar(Path file) {
        return file.toString().endsWith(".jar");
    }

    private static boolean isPluginJar(Path file) {
        try (JarFile jar = new JarFile(file.toFile(), false, JarFile.OPEN_READ, Runtime.version())) {
            return !Manifest.isAmong(name -> jar.getEntry(name) != null)
                    && (jar.getEntry("META-INF/services/" + SERVICE) != null || moduleProvides(jar));
        } catch (IOException | InvalidModuleDescriptorException _) {
            return false;
        }
    }

    private static boolean moduleProvides(JarFile jar) throws IOException {
        JarEntry descriptor = jar.getJarEntry("module-info.class");
        if (descriptor == null) {
            return false;
        }
        try (InputStream in = jar.getInputStream(descriptor)) {
            return ModuleDescriptor.read(in).provides().stream()
                    .anyMatch(provides -> provides.service().equals(SERVICE));
        }
    }
}
