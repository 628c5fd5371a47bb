package dev.cellj.log;

import dev.cellj.ltx.chain.LtxFile;
import dev.cellj.ltx.chain.LtxLayout;
import dev.cellj.ltx.chain.RestorePlanner;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.lease.Epoch;
import dev.cellj.spi.store.ObjectStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The LTX files of a cell, as its owner in one epoch knows them without asking the store again.
 *
 * @param files every file of that epoch, and those of earlier epochs that the plan needs
 * @param plan the files that rebuild the database, in order
 */
record Chain(Epoch epoch, List<LtxFile> files, List<LtxFile> plan) {
    /** Throws {@link dev.cellj.ltx.codec.CorruptLtxException} if the files have a gap. */
    static Chain of(Epoch epoch, Collection<LtxFile> files) {
        List<LtxFile> plan = RestorePlanner.plan(files);
        Set<LtxFile> planned = new HashSet<>(plan);
        List<LtxFile> kept = files.stream()
                .filter(file -> file.epoch().equals(epoch) || planned.contains(file))
                .toList();
        return new Chain(epoch, kept, plan);
    }

    /** Every LTX file that the store has of the cell. */
    static List<LtxFile> list(ObjectStore store, CellKey cell) throws IOException {
        return Listings.all(store, LtxLayout.folder(cell)).stream()
                .flatMap(object -> LtxLayout.parse(object.key(), object.sizeBytes()).stream())
                .toList();
    }

    /** Whether the database was last written in an earlier epoch. */
    boolean isInherited() {
        return !plan.isEmpty() && !plan.getLast().epoch().equals(epoch);
    }

    /** The chain once a file has been stored, perhaps over one of the same name, and others given up. */
    Chain with(LtxFile stored, Set<LtxFile> obsolete) {
        List<LtxFile> next = new ArrayList<>(files);
        next.removeIf(file -> file.key().equals(stored.key()) || obsolete.contains(file));
        next.add(stored);
        return of(epoch, next);
    }
}
