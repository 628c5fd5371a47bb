package dev.cellj.loader.source;

import dev.cellj.loader.layer.Archive;
import dev.cellj.loader.manifest.Manifest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A project in Maven's standard layout. Maven only finds the dependencies; the compiler runs here, where it is warm. */
final class MavenProject implements Project {
    static final String POM = "pom.xml";

    static final String SOURCES = "src/main/java";
    static final String RESOURCES = "src/main/resources";

    private final ProjectFolder folder;
    private final Maven maven;
    private byte[] resolvedPom = {};
    private List<Maven.Dependency> dependencies = List.of();

    MavenProject(ProjectFolder folder, Maven maven) {
        this.folder = folder;
        this.maven = maven;
    }

    @Override
    public Build build() {
        Path root = folder.root();
        try {
            byte[] pom = Files.readAllBytes(root.resolve(POM));
            if (!Arrays.equals(pom, resolvedPom)) {
                dependencies = maven.resolve(root.resolve(POM));
                resolvedPom = pom;
            }
            Map<String, byte[]> sources = new TreeMap<>();
            folder.read(root.resolve(SOURCES), _ -> false).forEach((name, content) -> {
                if (name.endsWith(".java")) {
                    sources.put(SOURCES + "/" + name, content);
                }
            });
            Map<String, byte[]> files = new TreeMap<>(folder.read(root.resolve(RESOURCES), _ -> false));
            folder.putManifest(files);
            namedFolders().addTo(files);
            if (!sources.isEmpty() || Manifest.from(Archive.of(root, files)).main() != null) {
                files.putAll(Compilation.run(root.resolve(SOURCES), sources, jarsWithout("runtime")));
            }
            return new Build(root, files, jarsWithout("provided"));
        } catch (IOException e) {
            throw folder.unreadable(e);
        }
    }

    @Override
    public Stamp stamp() {
        Path root = folder.root();
        return folder.stamp(
                List.of(root.resolve(POM), root.resolve(SOURCES), root.resolve(RESOURCES)), _ -> false, namedFolders());
    }

    private NamedFolders namedFolders() {
        return new NamedFolders(folder, List.of(folder.root().resolve(RESOURCES)));
    }

    private List<Path> jarsWithout(String scope) {
        return dependencies.stream()
                .filter(dependency -> !dependency.scope().equals(scope))
                .map(Maven.Dependency::jar)
                .toList();
    }
}
