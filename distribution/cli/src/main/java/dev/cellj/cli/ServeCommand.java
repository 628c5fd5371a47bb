package dev.cellj.cli;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.cli.deploy.Deployer;
import dev.cellj.cli.deploy.FolderWatch;
import dev.cellj.cli.deploy.Watch;
import dev.cellj.cli.deploy.WorkerFolder;
import dev.cellj.loader.WorkerBundle;
import dev.cellj.spi.Host;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "serve", description = "Serves the Workers' JARs in a folder, and follows its changes.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ServeCommand extends NodeCommand {
    @Option(names = "--plugins", required = true, paramLabel = "FOLDER", description = "Holds Workers and plugins.")
    Path plugins;

    @Option(names = "--port", paramLabel = "PORT", description = "0 is any free port. Default: 8080.")
    int port = 8080;

    @Option(names = "--data", paramLabel = "FOLDER", description = "Where cells are kept. Default: cellj-data.")
    Path data = Path.of("cellj-data");

    private WorkerFolder folder;

    @Override
    void checkWorkersExist() {
        if (!Files.isDirectory(plugins)) {
            throw new CellJException(
                    ErrorCode.BAD_SETTING, "--plugins must name a folder, but " + plugins + " is none.");
        }
    }

    @Override
    int port() {
        return port;
    }

    @Override
    Path dataFolder() {
        return data;
    }

    @Override
    boolean isDev() {
        return false;
    }

    @Override
    Optional<Path> dotEnv() {
        return Optional.empty();
    }

    @Override
    public List<WorkerBundle> loadWorkers() {
        folder = new WorkerFolder(plugins);
        return folder.loadAll();
    }

    @Override
    public Watch watchWorkers(Deployer deployer, Host host) {
        return new FolderWatch(folder, deployer, host);
    }
}
