package dev.cellj.fleet.cell;

import dev.cellj.fleet.cell.OwnerRecord.Deletion;
import dev.cellj.ltx.chain.LtxLayout;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.lease.Epoch;
import dev.cellj.spi.store.ObjectInfo;
import dev.cellj.spi.store.ObjectStore;
import java.io.IOException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Says from which epoch on a cell's or facet's files count. A deletion is never forgotten, since the recovery of any
 * former owner's log may write older files again. One that {@code own.json} has no room for becomes an empty object in
 * its facet's folder.
 */
record Floors(ObjectStore store) {
    private static final String NAME = "deleted-before/";
    private static final Pattern KEY = Pattern.compile("/" + NAME + "([1-9][0-9]{0,17})$");

    /** The epoch that the object stands for, if it is a floor. */
    static Optional<Long> parse(String key) {
        Matcher parts = KEY.matcher(key);
        return parts.find() ? Optional.of(Long.parseLong(parts.group(1))) : Optional.empty();
    }

    /** Called before the deletion leaves the record. */
    void keep(Deletion deletion) throws IOException {
        store.put(LtxLayout.home(new CellKey(deletion.key())) + NAME + deletion.since(), _ -> {});
    }

    Epoch since(CellKey cell, OwnerRecord record) throws IOException {
        long since = record.since(cell).number();
        if (!record.deletions().isEmpty()) {
            for (CellKey facet = cell; facet.depth() > 0; facet = facet.parent()) {
                for (ObjectInfo floor : store.listAll(LtxLayout.home(facet) + NAME)) {
                    since = Math.max(since, parse(floor.key()).orElse(since));
                }
            }
        }
        return new Epoch(since);
    }
}
