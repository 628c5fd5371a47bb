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
 *
 * @param resourceRoots the folders whose files the build puts at the Worker's root by itself
 */
record NamedFolders(ProjectFolder project, List<Path> resourceRoots) {
    /** Where they may lie. None if the manifest cannot be read, which building reports. */
    List<Path> paths() {
        try {
            List<String> names = roots().filter(root -> Manifest.isAmong(name -> Files.exists(root.resolve(name))))
                    .findFirst()
                    .map(root -> Manifest.fromFolder(root).pluginKeys().folders())
                    .orElse(List.of());
            return roots().flatMap(root -> names.stream().map(root::resolve)).toList();
        } catch (CellJException _) {
            return List.of();
        }
    }

    /** Checks them, and adds those in the project's own folder to the files of a build, which has the manifest. */
    void addTo(Map<String, byte[]> files) throws IOException {
        if (!Manifest.isAmong(files::containsKey)) {
            return;
        }
        for (String name :
                Manifest.from(Archive.of(project.root(), files)).pluginKeys().folders()) {
            for (Path root : roots().toList()) {
                check(root, name);
            }
            project.read(project.root().resolve(name), _ -> false)
                    .forEach((file, content) -> files.put(name + "/" + file, content));
        }
    }

    private Stream<Path> roots() {
        return Stream.concat(Stream.of(project.root()), resourceRoots.stream());
    }

    private void check(Path root, String name) throws IOException {
        Path folder = root;
        for (String step : name.split("/", -1)) {
            folder = folder.resolve(step);
            if (Files.isSymbolicLink(folder)) {
                throw notPlain(folder);
            }
            if (project.isPrivate(folder)) {
                throw refusal(folder + " holds a node's data or secrets, so the manifest may name no folder in it.");
            }
        }
        for (Path entry : project.entries(folder)) {
            if (folder.relativize(entry).toString().indexOf('\uFFFD') >= 0) {
                throw refusal("The name of " + entry + " is not UTF-8. Rename it, or set LC_ALL=C.UTF-8.");
            }
            if (!Files.isRegularFile(entry, LinkOption.NOFOLLOW_LINKS)) {
                throw notPlain(entry);
            }
        }
    }

    private static CellJException notPlain(Path path) {
        return refusal(path + " is a link or a special file. Put a copy in its place.");
    }

    private static CellJException refusal(String message) {
        return new CellJException(ErrorCode.BAD_DEPLOYMENT, message);
    }
}
