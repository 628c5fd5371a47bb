package dev.cellj.cli.cell;

import dev.cellj.cli.operator.CellOperations;
import dev.cellj.cli.operator.CellOperations.Entry;
import dev.cellj.cli.operator.CellOperations.Page;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Goes through stored cells, holding one page at a time. */
record Pager(CellOperations cells, Optional<String> className) {
    private static final int PAGE = 1000;

    /** Visits up to {@code limit} cells after a key. If there are more, returns the key to go on after. */
    Optional<String> visit(String after, long limit, Visitor visitor) throws IOException {
        String last = after;
        long visited = 0;
        List<Entry> page;
        do {
            page = cells.list(new Page(className, last, PAGE));
            for (Entry cell : page) {
                if (visited++ == limit) {
                    return Optional.of(last);
                }
                visitor.visit(cell);
                last = cell.key().value();
            }
        } while (page.size() == PAGE);
        return Optional.empty();
    }

    @FunctionalInterface
    interface Visitor {
        void visit(Entry cell) throws IOException;
    }
}
