package dev.cellj.cli.cell;

import dev.cellj.core.CellAdmin;
import dev.cellj.loader.manifest.Manifest;
import dev.cellj.spi.Settings;
import dev.cellj.spi.binding.Declaration;
import dev.cellj.spi.command.Operator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Takes a plugin's command to a node. An option beats a variable, and otherwise the bucket beats the data folder. */
public record CommandOperator(Installation installation, Settings variables) implements Operator {
    @Override
    public <T> void connect(
            Optional<Path> dataFolder,
            Optional<String> bucket,
            Path project,
            String service,
            Class<T> type,
            Work<T> work)
            throws IOException {
        Optional<String> url = bucket.or(() -> dataFolder.isPresent() ? Optional.empty() : variables.text("BUCKET"));
        CellSource source = url.isPresent()
                ? new FleetCells(url.get(), installation)
                : DataFolder.find(
                        dataFolder
                                .or(() -> variables.text("DATA").map(Path::of))
                                .orElseGet(() -> DataFolder.byDefault(project)),
                        installation);
        source.operate(node -> work.run(CellAdmin.stubOf(node.service(service), type)));
    }

    @Override
    public Optional<Declaration> manifest(Path project) {
        return Manifest.isAmong(name -> Files.exists(project.resolve(name)))
                ? Optional.of(Manifest.fromFolder(project).pluginKeys().root())
                : Optional.empty();
    }

    @Override
    public Declaration json(Path file) {
        return Manifest.readJson(file);
    }
}
