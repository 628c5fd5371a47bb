package dev.cellj.cli.cell;

import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The commands that work on cells' data. */
@Command(
        name = "cell",
        description = "Reads and changes cells' data, on a running node or in a stopped one's data folder.",
        footer = "%nOf these options, only --bucket, --data and --worker are also variables, such as CELLJ_DATA.",
        scope = ScopeType.INHERIT,
        subcommands = {
            ListCommand.class,
            SqlCommand.class,
            ExportCommand.class,
            ImportCommand.class,
            DeleteCommand.class,
            BookmarkCommand.class,
            RestoreCommand.class,
            AlarmsCommand.class
        })
public final class CellCommand {
    final Installation installation;

    public CellCommand(Installation installation) {
        this.installation = installation;
    }
}
