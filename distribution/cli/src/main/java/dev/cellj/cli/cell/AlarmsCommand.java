package dev.cellj.cli.cell;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.FailedAlarm;
import dev.cellj.cli.operator.CellOperations;
import dev.cellj.cli.operator.CellOperations.Alarms;
import dev.cellj.cli.operator.CellOperations.Entry;
import dev.cellj.terminal.Listing;
import dev.cellj.terminal.Terminal;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "alarms", description = "Lists alarms, timers, and those that used up their retries.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class AlarmsCommand extends FolderCommand {
    @Parameters(index = "0", paramLabel = "CLASS", description = "The simple name of the cells' class.")
    String className;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "NAME",
            description = "One cell. Default: opens each in turn.")
    @Nullable
    String name;

    @Mixin
    Naming naming;

    @Option(names = "--json", description = "Prints a JSON array.")
    boolean json;

    @Override
    void run(CellSource source) throws IOException {
        source.operate(cells -> {
            Listing listing = Listing.of(List.of("cell", "kind", "timer", "due", "failedAt", "error"), json);
            if (name != null) {
                print(cells, cells.find(naming.address(className, name)), listing);
            } else {
                new Pager(cells, Optional.of(className))
                        .visit("", Long.MAX_VALUE, cell -> printUnlessDeleted(cells, cell, listing));
            }
            listing.finish();
        });
    }

    private static void printUnlessDeleted(CellOperations cells, Entry cell, Listing listing) throws IOException {
        try {
            print(cells, cell, listing);
        } catch (CellJException e) {
            if (e.code() != ErrorCode.NO_SUCH_CELL) {
                throw e;
            }
        }
    }

    private static void print(CellOperations cells, Entry cell, Listing listing) throws IOException {
        Alarms alarms = cells.alarms(cell);
        String label = cell.name().orElse(cell.id());
        if (alarms.alarm().isPresent()) {
            listing.add(row(label, "alarm", null, alarms.alarm().get(), null, null));
        }
        for (Map.Entry<String, Instant> timer : alarms.timers().entrySet()) {
            listing.add(row(label, "timer", timer.getKey(), timer.getValue(), null, null));
        }
        for (FailedAlarm failed : alarms.failed()) {
            listing.add(row(
                    label,
                    "failed",
                    failed.timer().orElse(null),
                    failed.scheduledTime(),
                    failed.failedAt(),
                    failed.error()));
        }
        if (alarms.hasMoreTimers()) {
            Terminal.say(cell.describe() + " has more timers than the "
                    + alarms.timers().size() + " shown.");
        }
    }

    private static List<@Nullable Object> row(@Nullable Object... values) {
        return Arrays.<@Nullable Object>asList(values);
    }
}
