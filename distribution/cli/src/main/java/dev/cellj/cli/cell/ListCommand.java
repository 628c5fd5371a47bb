package dev.cellj.cli.cell;

import dev.cellj.spi.CellKey;
import dev.cellj.terminal.Listing;
import dev.cellj.terminal.Terminal;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "list", description = "Lists stored cells, by class and then by id.")
final class ListCommand extends FolderCommand {
    @Parameters(arity = "0..1", paramLabel = "CLASS", description = "Only cells of the class with this simple name.")
    @Nullable
    String className;

    @Option(names = "--limit", paramLabel = "COUNT", description = "The most cells to list. Default: 1000.")
    long limit = 1000;

    @Option(names = "--all", description = "Lists every cell, however many.")
    boolean all;

    @Option(names = "--after", paramLabel = "CLASS:ID", description = "Starts after this cell.")
    String after = "";

    @Option(names = "--json", description = "Prints a JSON array.")
    boolean json;

    @Override
    void run(CellSource source) throws IOException {
        if (limit < 1) {
            throw misuse("--limit must be 1 or more, not " + limit + ".");
        }
        if (!after.isEmpty() && !(after.contains(":") && CellKey.isValid(after))) {
            throw misuse("--after takes the last cell of the page before as CLASS:ID, not '" + after + "'.");
        }
        source.operate(cells -> {
            Listing listing = Listing.of(List.of("class", "name", "id"), json);
            Optional<String> last = new Pager(cells, Optional.ofNullable(className))
                    .visit(
                            after,
                            all ? Long.MAX_VALUE : limit,
                            cell -> listing.add(Arrays.<@Nullable Object>asList(
                                    cell.className(), cell.name().orElse(null), cell.id())));
            listing.finish();
            last.ifPresent(key -> Terminal.say("There are more. Add --all, or --after " + key));
        });
    }
}
