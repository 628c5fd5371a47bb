package dev.cellj.cli.cell;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.cli.operator.CellOperations.Entry;
import dev.cellj.terminal.Terminal;
import java.io.Console;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "delete", description = "Erases a cell with its history, alarms and facets. Nothing undoes it.")
final class DeleteCommand extends OneCellCommand {
    @Option(names = "--force", description = "Does not ask first.")
    boolean force;

    @Override
    void run(CellSource source) throws IOException {
        if (!force) {
            confirm();
        }
        source.operate(cells -> {
            Entry cell = cellIn(cells);
            cells.delete(cell);
            Terminal.say("Deleted " + cell.describe() + ".");
        });
    }

    /** Asks before the folder is opened, so that a node can start while the question waits. */
    @SuppressWarnings("SystemConsoleNull") // From JDK 25 it is null again without a terminal.
    private void confirm() {
        Console console = System.console();
        if (console == null || !console.isTerminal()) {
            throw new CellJException(
                    ErrorCode.BAD_REQUEST, "Deleting cannot be undone, and there is no terminal to ask. Add --force.");
        }
        Terminal.say("This erases %s '%s' and all its history. To go on, type its %s:"
                .formatted(className, name, naming.isId ? "id" : "name"));
        if (!name.equals(console.readLine())) {
            throw new CellJException(ErrorCode.BAD_REQUEST, "That is not '" + name + "', so nothing was deleted.");
        }
    }
}
