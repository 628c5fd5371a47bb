package dev.cellj.cli.cell;

import java.io.IOException;
import picocli.CommandLine.Command;

@Command(name = "bookmark", description = "Prints a bookmark of a cell as it is now, for a later restore.")
final class BookmarkCommand extends OneCellCommand {
    @Override
    void run(DataFolder folder) throws IOException {
        folder.operate(cells -> Terminal.print(cells.bookmark(cellIn(cells)) + "\n"));
    }
}
