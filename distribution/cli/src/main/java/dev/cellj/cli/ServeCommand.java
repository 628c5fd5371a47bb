package dev.cellj.cli;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.loader.WorkerBundle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "serve", description = "Serves a Worker's JAR.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ServeCommand extends NodeCommand {
    @Option(names = "--plugins", required = true, paramLabel = "FOLDER", description = "Holds one Worker's JAR.")
    Path plugins;

    @Option(names = "--port", paramLabel = "PORT", description = "0 is any free port. Default: 8080.")
    int port = 8080;

    @Option(names = "--data", paramLabel = "FOLDER", description = "Where cells are kept. Default: cellj-data.")
    Path data = Path.of("cellj-data");

    @Override
    void checkWorkerExists() {
        onlyJar();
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
    WorkerBundle loadWorker(Set<Module> openTo) {
        return WorkerBundle.fromJar(onlyJar(), openTo);
    }

    private Path onlyJar() {
        List<Path> jars;
        try (Stream<Path> files = Files.list(plugins)) {
            jars = files.map(Path::getFileName)
                    .filter(name -> name.toString().endsWith(".jar"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new CellJException(
                    ErrorCode.BAD_SETTING,
                    "--plugins must name a folder, but " + plugins + " cannot be listed: " + e,
                    e);
        }
        if (jars.size() != 1) {
            throw new CellJException(
                    ErrorCode.BAD_SETTING,
                    "%s holds %s. Put exactly one Worker's JAR in it."
                            .formatted(plugins, jars.isEmpty() ? "no JAR" : "several JARs: " + jars));
        }
        return plugins.resolve(jars.getFirst());
    }
}
