package dev.cellj.cli.cell;

import dev.cellj.api.CellJException;
import dev.cellj.terminal.CommandLines;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.Spec;

/** A command on the cells of one data folder or bucket. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
abstract class FolderCommand implements Runnable {

    @Spec
    CommandSpec command;

    @ParentCommand
    CellCommand parent;

    @Option(
            names = "--data",
            paramLabel = "FOLDER",
            description = "The node's data folder. Default: .cellj or cellj-data, whichever exists.")
    @Nullable
    Path data;

    @Option(names = "--bucket", paramLabel = "URL", description = "A fleet's bucket, instead of a data folder.")
    @Nullable
    String bucket;

    abstract void run(CellSource source) throws IOException;

    @Override
    public final void run() {
        CommandLines.requireDecoded(
                command.commandLine(), command.commandLine().getParseResult().originalArgs());
        try {
            run(source());
        } catch (CellJException | IOException | UncheckedIOException e) {
            throw CommandLines.printable(e);
        }
    }

    /** An option beats a variable. Otherwise the bucket does, since it reaches every cell that one of its nodes would. */
    private CellSource source() {
        ParseResult given = command.commandLine().getParseResult();
        return bucket == null || (given.hasMatchedOption("--data") && !given.hasMatchedOption("--bucket"))
                ? DataFolder.find(data, parent.installation)
                : new FleetCells(bucket, parent.installation);
    }

    final ParameterException misuse(String message) {
        return new ParameterException(command.commandLine(), message);
    }
}
