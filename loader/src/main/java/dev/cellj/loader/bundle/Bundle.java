package dev.cellj.loader.bundle;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.loader.layer.Archive;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A {@code .zip} or {@code .tar.gz} with classes and resources, or one main JAR, at its root, and libraries in
 * {@code lib/}.
 *
 * <p>An entry's name never becomes a path on this machine. The whole bundle is checked in memory, and only then do its
 * JARs get their private temporary copies.
 */
public final class Bundle {
    /** The folder of libraries. */
    public static final String LIB = "lib/";

    private Bundle() {}

    /** Whether the file is named like a bundle. */
    public static boolean isBundle(Path file) {
        return Format.of(file).isPresent();
    }

    /** Whether a file with this path, from the root of a bundle or project, is a library. */
    public static boolean isLibrary(String name) {
        return name.startsWith(LIB) && name.endsWith(".jar");
    }

    /**
     * The loose files, the main JAR if there is one, and then the libraries in the bundle's order. The caller closes
     * them.
     *
     * @throws CellJException {@link ErrorCode#BAD_DEPLOYMENT} if the bundle is damaged, unsafe or past a limit
     */
    public static List<Archive> open(Path file) {
        Map<String, byte[]> files = unwrapped(Format.required(file).read(file, file));
        List<String> jars = new ArrayList<>(mainJar(file, files.keySet()));
        files.keySet().stream().filter(Bundle::isLibrary).forEach(jars::add);
        List<Archive> archives = new ArrayList<>();
        for (String name : jars) {
            try {
                archives.add(Archive.ofJar(file.resolve(name), new ByteArrayInputStream(files.remove(name))));
            } catch (IOException | IllegalArgumentException e) {
                archives.forEach(Archive::close);
                throw new CellJException(
                        ErrorCode.BAD_DEPLOYMENT, "%s in %s cannot be read as a JAR: %s".formatted(name, file, e), e);
            }
        }
        archives.addFirst(Archive.of(file, files));
        return archives;
    }

    /** Archivers keep the name of the folder that they were given. */
    private static Map<String, byte[]> unwrapped(Map<String, byte[]> files) {
        Set<String> tops = files.keySet().stream()
                .map(name -> name.substring(0, name.indexOf('/') + 1))
                .collect(Collectors.toSet());
        if (tops.size() != 1 || tops.contains(LIB)) {
            return files;
        }
        Map<String, byte[]> inner = new LinkedHashMap<>();
        files.forEach((name, content) -> inner.put(name.substring(name.indexOf('/') + 1), content));
        return inner;
    }

    /** Beside loose classes, a JAR at the root is a resource like any other. */
    private static List<String> mainJar(Path file, Set<String> names) {
        if (names.stream().anyMatch(name -> name.endsWith(".class"))) {
            return List.of();
        }
        List<String> jars = names.stream()
                .filter(name -> name.endsWith(".jar") && !name.contains("/"))
                .toList();
        if (jars.size() > 1) {
            throw new CellJException(
                    ErrorCode.BAD_DEPLOYMENT,
                    "%s has both %s and %s at its root. Keep the main JAR there, and move libraries to lib/."
                            .formatted(file, jars.get(0), jars.get(1)));
        }
        return jars;
    }
}
