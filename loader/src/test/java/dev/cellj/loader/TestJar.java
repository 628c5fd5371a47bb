package dev.cellj.loader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.loader.layer.Archive;
import dev.cellj.loader.layer.FolderFiles;
import dev.cellj.loader.layer.RuntimeApi;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.spi.ToolProvider;

/** Builds a real JAR from sources and resources. */
public final class TestJar {
    private final Path scratch;
    private final Map<String, byte[]> entries = new TreeMap<>();
    private final List<String> sources = new ArrayList<>();
    private String libraries = RuntimeApi.location().toString();

    public TestJar(Path folder) throws IOException {
        scratch = Files.createTempDirectory(folder, ".build");
    }

    /** Adds a source file, if the name ends in {@code .java}, or else a resource. */
    public TestJar with(String name, String text) throws IOException {
        if (name.endsWith(".java")) {
            sources.add(write(scratch.resolve(name), text).toString());
        } else {
            entries.put(name, text.getBytes(UTF_8));
        }
        return this;
    }

    public TestJar against(Path library) {
        libraries += File.pathSeparator + library;
        return this;
    }

    /** Merges in the runtime API, its module descriptor included. */
    public TestJar withApi() throws IOException {
        try (Archive api = Archive.of(RuntimeApi.location())) {
            for (String name : api.names()) {
                entries.put(name, api.open(name).readAllBytes());
            }
        }
        return this;
    }

    public Path writeTo(Path jar) throws IOException {
        Path classes = Files.createDirectory(scratch.resolve("classes"));
        if (!sources.isEmpty()) {
            boolean modular = Files.exists(scratch.resolve("module-info.java"));
            List<String> arguments =
                    new ArrayList<>(List.of("-d", classes.toString(), modular ? "-p" : "-cp", libraries));
            arguments.addAll(sources);
            assertThat(ToolProvider.findFirst("javac")
                            .orElseThrow()
                            .run(System.out, System.err, arguments.toArray(String[]::new)))
                    .isZero();
        }
        entries.putAll(FolderFiles.read(classes, _ -> false));
        Files.createDirectories(jar.getParent());
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                out.putNextEntry(new JarEntry(entry.getKey()));
                out.write(entry.getValue());
            }
        }
        return jar;
    }

    public static Path write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }
}
