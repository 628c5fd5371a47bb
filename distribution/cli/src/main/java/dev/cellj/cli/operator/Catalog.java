package dev.cellj.cli.operator;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.cli.operator.CellOperations.Address;
import dev.cellj.cli.operator.CellOperations.Entry;
import dev.cellj.cli.operator.CellOperations.Page;
import dev.cellj.core.CellAdmin;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.storage.StoredCell;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Lists cells, and finds the one that an operator means. It opens none. */
record Catalog(CellAdmin admin) {
    private static final int SEARCH_PAGE = 10_000;

    List<Entry> list(Page page) throws IOException {
        String prefix = page.className().map(Catalog::prefixOf).orElse("");
        return admin.list(prefix, page.after(), Math.min(page.limit(), CellOperations.MAX_ROWS)).stream()
                .map(cell -> entry(cell.key(), cell.name()))
                .toList();
    }

    Entry find(Address address) throws IOException {
        String prefix = prefixOf(address.className());
        if (address.isId()) {
            return withId(prefix, address.nameOrId());
        }
        List<String> workers = address.worker().map(List::of).orElseGet(() -> admin.workersWith(address.className()));
        if (workers.size() != 1) {
            return search(address);
        }
        CellKey key = CellAdmin.keyOf(workers.getFirst(), address.className(), address.nameOrId());
        return entry(key, Optional.of(address.nameOrId()));
    }

    private Entry withId(String prefix, String id) throws IOException {
        if (!id.matches("[0-9a-fA-F]{64}")) {
            throw new CellJException(
                    ErrorCode.BAD_REQUEST,
                    "'%.100s' is no id, which has 64 hex digits. For a name, leave out --id.".formatted(id));
        }
        CellKey key = new CellKey(prefix + id.toLowerCase(Locale.ROOT));
        List<StoredCell> stored = admin.list(key.value(), "", 1);
        return entry(key, stored.stream().findFirst().flatMap(StoredCell::name));
    }

    /** An id depends on the Worker's name. Without that, only the stored names can tell. */
    private Entry search(Address address) throws IOException {
        Optional<String> name = Optional.of(address.nameOrId());
        List<Entry> matches = new ArrayList<>();
        String after = "";
        List<Entry> page;
        do {
            page = list(new Page(Optional.of(address.className()), after, SEARCH_PAGE));
            for (Entry cell : page) {
                after = cell.key().value();
                if (cell.name().equals(name)) {
                    matches.add(cell);
                }
            }
        } while (page.size() == SEARCH_PAGE);
        String cell = "%s '%.100s'".formatted(address.className(), address.nameOrId());
        return switch (matches.size()) {
            case 1 -> matches.getFirst();
            case 0 ->
                throw new CellJException(
                        ErrorCode.NO_SUCH_CELL,
                        "There is no cell " + cell + ". 'cellj cell list' shows those that are stored. To import a"
                                + " new one, give its Worker's name with --worker.");
            default ->
                throw new CellJException(
                        ErrorCode.BAD_REQUEST,
                        "%d Workers have a cell %s. Say whose with --worker, or use --id."
                                .formatted(matches.size(), cell));
        };
    }

    private static String prefixOf(String className) {
        if (!className.matches("[A-Za-z0-9_$]{1,190}")) {
            throw new CellJException(
                    ErrorCode.BAD_REQUEST,
                    "'%.200s' is no simple class name. Give it without its package, such as CounterCell."
                            .formatted(className));
        }
        return className + ":";
    }

    private static Entry entry(CellKey key, Optional<String> name) {
        String[] classAndId = key.value().split(":", 2);
        return new Entry(classAndId[0], name, classAndId[1]);
    }
}
