package dev.cellj.loader.source;

import dev.cellj.loader.bundle.Bundle;
import dev.cellj.loader.manifest.Manifest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A folder of Java sources and resources with no build file, and perhaps with JARs in {@code lib/}. */
record SourceProject(ProjectFolder folder) implements Project {
    /** Skipped only at the top, since deeper down these are likely to be packages. */
    private static final List<String> NOT_SOURCES = List.of("target", "build", "src/test");

    @Override
    public Build build() {
        Path root = folder.root();
        try {
            Map<String, byte[]> sources = new TreeMap<>();
            Map<String, byte[]> files = new TreeMap<>();
            List<Path> libraries = new ArrayList<>();
            // A .java file or a JAR in a named folder is one of its files, and no part of the program.
            List<Path> namedPaths = new NamedFolders(folder, List.of()).paths();
            folder.read(root, path -> isOutput(path) || namedPaths.contains(path))
                    .forEach((name, content) -> {
                        if (name.endsWith(".java")) {
                            sources.put(name, content);
                        } else if (Bundle.isLibrary(name)) {
                            libraries.add(root.resolve(name));
                        } else {
                            files.put(name.replaceFirst("^src/main/(resources|java)/", ""), content);
                        }
                    });
            namedFolders().addTo(files);
            if (!sources.isEmpty() || Manifest.fromFolder(root).main() != null) {
                files.putAll(Compilation.run(root, sources, libraries));
            }
            return new Build(root, files, libraries);
        } catch (IOException e) {
            throw folder.unreadable(e);
        }
    }

    @Override
    public Stamp stamp() {
        return folder.stamp(List.of(folder.root()), this::isOutput, namedFolders());
    }

    private NamedFolders namedFolders() {
        return new NamedFolders(
                folder,
                Stream.of(MavenProject.RESOURCES, MavenProject.SOURCES)
                        .map(folder.root()::resolve)
                        .toList());
    }

    private boolean isOutput(Path path) {
        return path.toString().endsWith(".class")
                || NOT_SOURCES.stream().map(folder.root()::resolve).anyMatch(path::equals);
    }
}
