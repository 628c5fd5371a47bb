package dev.cellj.loader.source;

import dev.cellj.loader.manifest.Manifest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** What a developer edits, and how it becomes a Worker. One thread uses it at a time. */
public sealed interface Project permits SourceProject, MavenProject, ClassPathProject {
    /** The file of vars and secrets in a project's folder. */
    String DEV_VARS = ".dev.vars";

    /**
     * A folder of sources, which is a Maven project if it has a {@code pom.xml}.
     *
     * @param ignored files and folders that are no part of the project even if they lie in it
     * @throws dev.cellj.api.CellJException if it has neither that nor a manifest, and so is no project
     */
    static Project inFolder(Path folder, Set<Path> ignored) {
        ProjectFolder home = new ProjectFolder(folder, ignored);
        if (Files.exists(folder.resolve(MavenProject.POM))) {
            return new MavenProject(home, new Maven("mvn"));
        }
        var _ = Manifest.fromFolder(folder);
        return new SourceProject(home);
    }

    /** The class folders and JARs that another tool has built. The manifest is among them, or in the folder. */
    static Project onClassPath(Path folder, List<Path> classPath, Set<Path> ignored) {
        return new ClassPathProject(new ProjectFolder(folder, ignored), classPath);
    }

    /**
     * Builds the project as it is now, in memory.
     *
     * @throws dev.cellj.api.CellJException if it cannot be read, resolved or compiled
     */
    Build build();

    /** Differs from an earlier stamp if a file that {@link #build} reads, or {@code .dev.vars}, has changed. */
    Stamp stamp();
}
