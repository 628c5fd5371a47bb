package dev.cellj.loader.source;

import static java.lang.System.Logger.Level.WARNING;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What another tool has built. Its folders are merged, since a module's classes and resources often lie apart. */
record ClassPathProject(ProjectFolder folder, List<Path> classPath) implements Project {
    private static final System.Logger LOG = System.getLogger(ClassPathProject.class.getName());

    @Override
    public Build build() {
        try {
            Map<String, byte[]> files = new TreeMap<>();
            List<Path> jars = new ArrayList<>();
            for (Path entry : classPath) {
                if (Files.isDirectory(entry)) {
                    folder.read(entry, _ -> false).forEach(files::putIfAbsent);
                } else if (Files.exists(entry)) {
                    jars.add(entry);
                } else {
                    // Gradle names a folder of resources even if the project has none.
                    LOG.log(WARNING, entry + " is on the class path, but does not exist.");
                }
            }
            folder.putManifest(files);
            new NamedFolders(folder, classPath).addTo(files);
            return new Build(folder.root(), files, jars);
        } catch (IOException e) {
            throw folder.unreadable(e);
        }
    }

    @Override
    public Stamp stamp() {
        return folder.stamp(classPath, _ -> false, new NamedFolders(folder, classPath));
    }
}
