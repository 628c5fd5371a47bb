package dev.cellj.cli;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.loader.WorkerBundle;
import dev.cellj.loader.WorkerGroup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "serve", description = "Serves the Workers' JARs in a folder.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ServeCommand extends NodeCommand {
    @Option(names = "--plugins", required = true, paramLabel = "FOLDER", description = "Holds a JAR for each Worker.")
    Path plugins;

    @Option(names = "--port", paramLabel = "PORT", description = "0 is any free port. Default: 8080.")
    int port = 8080;

    @Option(names = "--data", paramLabel = "FOLDER", description = "Where cells are kept. Default: cellj-data.")
    Path data = Path.of("cellj-data");

    @Override
    void checkWorkersExist() {
        jars();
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
    WorkerGroup loadWorkers(Set<Module> openTo) {
        return WorkerGroup.load(jars(), jar -> WorkerBundle.fromJar(jar, openTo));
    }

    private List<Path> jars() {
        List<Path> jars;
        try (Stream<Path> files = Files.list(plugins)) {
            jars = files.filter(file -> file.toString().endsWith(".jar"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new CellJException(
                    ErrorCode.BAD_SETTING,
                    "--plugins must name a folder, but " + plugins + " cannot be listed: " + e,
                    e);
        }
        if (jars.isEmpty()) {
            throw new CellJException(ErrorCode.BAD_SETTING, plugins + " holds no JAR. Put a Worker's JAR in it.");
        }
        return jars;
    }
}
