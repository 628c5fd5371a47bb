package dev.cellj.loader.source;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.loader.layer.Archive;
import dev.cellj.loader.layer.FolderFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** A folder of Java sources and resources, with or without Maven's layout. */
public final class SourceProject {
    /** Skipped only at the top, since deeper down these are likely to be packages. */
    private static final Set<String> NOT_SOURCES = Set.of("target", "build", "src/test");

    private SourceProject() {}

    /** The project's classes and resources, in memory. Nothing is written to the folder. */
    public static Archive compile(Path folder, Set<Path> ignored) {
        try {
            Map<String, byte[]> sources = new TreeMap<>();
            Map<String, byte[]> files = new HashMap<>();
            read(folder.toRealPath(), ignored).forEach((name, content) -> {
                if (name.endsWith(".java")) {
                    sources.put(name, content);
                } else {
                    files.put(name.replaceFirst("^src/main/(resources|java)/", ""), content);
                }
            });
            if (sources.isEmpty()) {
                throw new CellJException(ErrorCode.COMPILE_FAILED, "There is no .java file under " + folder + ".");
            }
            files.putAll(Compilation.run(sources));
            return Archive.of(folder, files);
        } catch (IOException e) {
            throw new CellJException(ErrorCode.COMPILE_FAILED, "The project in " + folder + " cannot be read: " + e, e);
        }
    }

    private static Map<String, byte[]> read(Path root, Set<Path> ignored) throws IOException {
        Set<Path> skipped = new HashSet<>();
        NOT_SOURCES.forEach(name -> skipped.add(root.resolve(name)));
        for (Path path : ignored) {
            if (Files.exists(path)) {
                skipped.add(path.toRealPath());
            }
        }
        return FolderFiles.read(root, path -> {
            String name = String.valueOf(path.getFileName());
            return skipped.contains(path)
                    || name.startsWith(".")
                    || name.equals("node_modules")
                    || name.endsWith(".class");
        });
    }
}
