package dev.cellj.cli.cell;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.cli.terminal.Terminal;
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
    private static final char UNDECODED = '\uFFFD';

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
        if (command.commandLine().getParseResult().originalArgs().stream()
                .anyMatch(argument -> argument.indexOf(UNDECODED) >= 0)) {
            throw misuse("An argument has bytes that are no text in this locale. Set LC_ALL=C.UTF-8.");
        }
        try {
            run(source());
        } catch (CellJException e) {
            // Names, constraints and triggers put stored text into messages.
            throw new CellJException(e.code(), Terminal.printable(e.getMessage()), e);
        } catch (IOException | UncheckedIOException e) {
            throw new CellJException(ErrorCode.UNAVAILABLE, Terminal.printable("The command failed: " + e), e);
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
