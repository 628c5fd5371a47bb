package dev.cellj.distribution;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Builds a project into one plain JAR, with its resources and the classes of its libraries. */
final class MergedJar {
    private MergedJar() {}

    static void build(Path project, List<Path> libraries, Path jar) throws IOException {
        Path classes = Files.createTempDirectory(jar.getParent().getParent(), "classes");
        String classPath = Stream.concat(Stream.of(Launch.HOME.resolve("boot/runtime-api.jar")), libraries.stream())
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));
        Workers.run(
                "javac",
                Stream.concat(Stream.of("-d", classes, "-cp", classPath), Workers.files(project, ".java").stream()));
        for (Path library : libraries) {
            try (FileSystem zip = FileSystems.newFileSystem(library)) {
                for (Path file : Workers.files(zip.getPath("/"), ".class")) {
                    if (!file.endsWith("module-info.class")) {
                        Path copy = classes.resolve(file.toString().substring(1));
                        Files.createDirectories(copy.getParent());
                        Files.copy(file, copy);
                    }
                }
            }
        }
        Workers.run(
                "jar", Stream.of("--create", "--no-compress", "--file", jar, "-C", classes, ".", "-C", project, "."));
    }
}
