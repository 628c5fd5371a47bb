package dev.cellj.cli.cell;

import dev.cellj.cli.operator.CellOperations;
import dev.cellj.cli.operator.CellOperations.Entry;
import java.io.IOException;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** A command on one cell. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
abstract class OneCellCommand extends FolderCommand {
    @Parameters(index = "0", paramLabel = "CLASS", description = "The simple name of the cell's class.")
    String className;

    @Parameters(index = "1", paramLabel = "NAME", description = "The cell's name.")
    String name;

    @Mixin
    Naming naming;

    final Entry cellIn(CellOperations cells) throws IOException {
        return cells.find(naming.address(className, name));
    }
}
