package dev.cellj.cli.cell;

import dev.cellj.cli.operator.CellOperations;
import dev.cellj.cli.operator.CellOperations.Entry;
import dev.cellj.cli.operator.CellOperations.Moment;
import dev.cellj.cli.operator.CellOperations.Restore;
import dev.cellj.terminal.Terminal;
import java.io.IOException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "restore", description = "Puts a cell back as it was, and prints the bookmark that undoes that.")
final class RestoreCommand extends OneCellCommand {
    @Option(
            names = "--at",
            paramLabel = "TIME",
            description = "A time such as 2027-01-02T15:04:05Z, or an age such as 90s, 15m, 2h or 7d.")
    @Nullable
    String at;

    @Option(names = "--bookmark", paramLabel = "BOOKMARK", description = "From bookmark, import or restore.")
    @Nullable
    String bookmark;

    /** The bookmark is all that goes to standard output, so a script can keep it. */
    static void offerUndo(String done, String undo) throws IOException {
        Terminal.say(done + " To undo that, restore it with this --bookmark:");
        Terminal.print(undo + "\n");
    }

    @Override
    void run(CellSource source) throws IOException {
        if (bookmark != null && at == null) {
            String target = bookmark;
            source.operate(cells -> restore(cells, cellIn(cells), target, "the bookmark " + target));
        } else if (at != null && bookmark == null) {
            Instant time = PastTime.parse(at, Instant.now());
            source.operate(cells -> {
                Entry cell = cellIn(cells);
                String target = cells.bookmarkAt(new Moment(cell, time));
                restore(cells, cell, target, "its last kept state at or before " + time + ", the bookmark " + target);
            });
        } else {
            throw misuse("Give either --at or --bookmark.");
        }
    }

    private static void restore(CellOperations cells, Entry cell, String target, String reached) throws IOException {
        offerUndo("Restored " + cell.describe() + " to " + reached + ".", cells.restore(new Restore(cell, target)));
    }
}
