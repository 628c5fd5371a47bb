package dev.cellj.cli;

import dev.cellj.cli.deploy.Deployer;
import dev.cellj.cli.deploy.Watch;
import dev.cellj.loader.WorkerBundle;
import dev.cellj.loader.manifest.Manifest;
import dev.cellj.spi.Host;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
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

    @Option(names = "--plugins", paramLabel = "FOLDER", description = "Holds plugins to load beside the built-in ones.")
    @Nullable
    Path plugins;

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
    Optional<Path> dotEnv() {
        return Optional.of(project.resolve(".dev.vars"));
    }

    @Override
    public List<WorkerBundle> loadWorkers() {
        return List.of(WorkerBundle.fromSources(project, Set.of(dataFolder()), Deployer.REFLECT_ON_WORKERS));
    }

    @Override
    public Watch watchWorkers(Deployer deployer, Host host) {
        return () -> {};
    }
}
