package dev.cellj.loader.source;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.loader.layer.Archive;
import dev.cellj.loader.manifest.Manifest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The folders that a project's manifest names, such as that of its assets. They go into the Worker whatever its build,
 * and may be served to anyone, so a link in one is refused rather than followed.
 */
record NamedFolders(ProjectFolder project) {
    /** Those of the manifest in the project's own folder. None if it cannot be read, which building reports. */
    List<Path> paths() {
        try {
            return Manifest.fromFolder(project.root()).pluginKeys().folders().stream()
                    .map(project.root()::resolve)
                    .toList();
        } catch (CellJException _) {
            return List.of();
        }
    }

    /** Adds their files to those of a build, which has the manifest. */
    void addTo(Map<String, byte[]> files) throws IOException {
        if (!Manifest.isAmong(files::containsKey)) {
            return;
        }
        for (String name :
                Manifest.from(Archive.of(project.root(), files)).pluginKeys().folders()) {
            for (Path folder : Stream.of(MavenProject.RESOURCES, "")
                    .map(base -> project.root().resolve(base).resolve(name))
                    .toList()) {
                project.read(folder, path -> refuseUnlessPlain(path))
                        .forEach((file, content) -> files.put(name + "/" + file, content));
            }
        }
    }

    private static boolean refuseUnlessPlain(Path path) {
        if (!Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)
                && !Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            throw new CellJException(
                    ErrorCode.BAD_DEPLOYMENT, path + " is a link or a special file. Put a copy in its place.");
        }
        if (path.toString().indexOf('\uFFFD') >= 0) {
            throw new CellJException(
                    ErrorCode.BAD_DEPLOYMENT,
                    "The name of " + path + " is not UTF-8. Rename it, or set LC_ALL=C.UTF-8.");
        }
        return false;
    }
}
