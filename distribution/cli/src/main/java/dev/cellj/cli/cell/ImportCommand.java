package dev.cellj.cli.cell;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.cli.operator.CellOperations.Entry;
import dev.cellj.cli.operator.CellOperations.Import;
import dev.cellj.cli.terminal.Scratch;
import dev.cellj.terminal.Terminal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "import", description = "Makes a SQLite file a cell's database.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class ImportCommand extends OneCellCommand {
    @Parameters(index = "2", paramLabel = "FILE", description = "The database. Its -wal file is read too.")
    Path file;

    @Option(names = "--force", description = "Replaces a cell that exists, and prints the bookmark that undoes it.")
    boolean force;

    @Override
    void run(CellSource source) throws IOException {
        if (!Files.isRegularFile(file)) {
            throw new CellJException(ErrorCode.BAD_SETTING, file + " is no file. Name a SQLite database.");
        }
        try (Scratch scratch = new Scratch(source.spareRoom())) {
            Path checked = scratch.file("import.db");
            parent.installation.copyForCell(file, checked);
            source.operate(cells -> {
                Entry cell = cellIn(cells);
                Optional<String> undo;
                try (InputStream database = Files.newInputStream(checked)) {
                    undo = cells.importDatabase(new Import(cell, force), database);
                }
                if (undo.isPresent()) {
                    RestoreCommand.offerUndo("Replaced " + cell.describe() + " with " + file + ".", undo.get());
                } else {
                    Terminal.say("Created " + cell.describe() + " from " + file + ".");
                }
            });
        }
    }
}
