package dev.cellj.cli;

import dev.cellj.loader.WorkerBundle;
import dev.cellj.loader.WorkerGroup;
import dev.cellj.loader.manifest.Manifest;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "dev", description = "Compiles a project's sources and serves them, showing errors to clients.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class DevCommand extends NodeCommand {
    @Parameters(paramLabel = "FOLDER", description = "Holds wrangler.jsonc and .java files.")
    Path project;

    @Option(names = "--port", paramLabel = "PORT", description = "0 is any free port. Default: 8787.")
    int port = 8787;

    @Option(
            names = "--data",
            paramLabel = "FOLDER",
            description = "Where cells are kept. Default: .cellj in the project.")
    @Nullable
    Path data;

    @Override
    void checkWorkersExist() {
        Manifest.fromFolder(project);
    }

    @Override
    int port() {
        return port;
    }

    @Override
    Path dataFolder() {
        return data != null ? data : project.resolve(".cellj");
    }

    @Override
    boolean isDev() {
        return true;
    }

    @Override
    WorkerGroup loadWorkers(Set<Module> openTo) {
        return WorkerGroup.load(
                List.of(project), folder -> WorkerBundle.fromSources(folder, Set.of(dataFolder()), openTo));
    }
}
