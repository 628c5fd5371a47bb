package dev.cellj.cli.cell;

import dev.cellj.terminal.Terminal;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(name = "bookmark", description = "Prints a bookmark of a cell as it is now, for a later restore.")
final class BookmarkCommand extends OneCellCommand {
    @Override
    void run(CellSource source) throws IOException {
        source.operate(cells -> Terminal.print(cells.bookmark(cellIn(cells)) + "\n"));
    }
}
