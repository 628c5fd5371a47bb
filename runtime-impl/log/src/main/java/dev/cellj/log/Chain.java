package dev.cellj.log;

import dev.cellj.ltx.chain.LtxFile;
import dev.cellj.ltx.chain.RestorePlanner;
import dev.cellj.ltx.codec.CorruptLtxException;
import dev.cellj.spi.lease.Epoch;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The LTX files of a cell, as its owner in one epoch knows them without asking the store again.
 *
 * @param files every file of that epoch and of earlier ones
 * @param plan the files that rebuild the database, in order
 */
record Chain(Epoch epoch, List<LtxFile> files, List<LtxFile> plan) {
    /** Throws {@link dev.cellj.ltx.codec.CorruptLtxException} if the files have a gap. */
    static Chain of(Epoch epoch, Collection<LtxFile> files) {
        return new Chain(epoch, List.copyOf(files), RestorePlanner.plan(files));
    }

    /** Whether the database was last written in an earlier epoch. */
    boolean isInherited() {
        return !plan.isEmpty() && !plan.getLast().epoch().equals(epoch);
    }

    /** The files that rebuild the database as it was at a TXID of an epoch; empty if they are no longer all there. */
    Optional<List<LtxFile>> planTo(Epoch then, long txid) {
        if (txid == 0) {
            return Optional.of(List.of());
        }
        List<LtxFile> before = files.stream()
                .filter(file -> file.epoch().equals(then)
                        ? file.maxTxid() <= txid
                        : file.epoch().compareTo(then) < 0)
                .toList();
        if (before.stream().noneMatch(file -> file.epoch().equals(then) && file.maxTxid() == txid)) {
            return Optional.empty();
        }
        try {
            return Optional.of(RestorePlanner.plan(before));
        } catch (CorruptLtxException _) {
            return Optional.empty();
        }
    }

    /** For each state that the files can rebuild, oldest first, a file that ends in it. */
    List<LtxFile> stateEnds() {
        List<LtxFile> inOrder = files.stream()
                .sorted(Comparator.comparing(LtxFile::epoch).thenComparingLong(LtxFile::maxTxid))
                .toList();
        List<LtxFile> ends = new ArrayList<>();
        for (LtxFile file : inOrder) {
            LtxFile last = ends.isEmpty() || !ends.getLast().epoch().equals(file.epoch()) ? null : ends.getLast();
            if (last != null && file.maxTxid() == last.maxTxid()) {
                continue;
            }
            if ((last != null && file.continues(last.maxTxid()))
                    || planTo(file.epoch(), file.maxTxid()).isPresent()) {
                ends.add(file);
            }
        }
        return ends;
    }

    /** Whether it has earlier epochs, and its own has only the file that opened it. */
    boolean isJustOpened() {
        List<LtxFile> own =
                files.stream().filter(file -> file.epoch().equals(epoch)).toList();
        return files.size() > 1
                && own.size() == 1
                && own.getFirst().minTxid() == own.getFirst().maxTxid();
    }

    long epochCount() {
        return files.stream().map(LtxFile::epoch).distinct().count();
    }

    /** The chain once a file has been stored, perhaps over one of the same name. */
    Chain with(LtxFile stored) {
        List<LtxFile> next = new ArrayList<>(files);
        next.removeIf(file -> file.key().equals(stored.key()));
        next.add(stored);
        return of(epoch, next);
    }

    Chain without(Set<LtxFile> obsolete) {
        return of(epoch, files.stream().filter(file -> !obsolete.contains(file)).toList());
    }
}
