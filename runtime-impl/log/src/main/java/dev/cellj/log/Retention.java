package dev.cellj.log;

import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.cellj.ltx.chain.LtxFile;
import java.util.Collection;
import java.util.Set;

/** Decides which of a cell's LTX files may be deleted. Nothing else does. */
final class Retention {
    private Retention() {}

    /**
     * The files that no restore needs any more: those of the same epoch that a new file covers.
     *
     * @param stored a file whose write this process saw succeed. One that was merely listed will not do: its writer may
     *     have died before it was durable.
     */
    static Set<LtxFile> obsolete(Collection<LtxFile> files, LtxFile stored) {
        return files.stream().filter(file -> covers(stored, file)).collect(toUnmodifiableSet());
    }

    /** Whether a restore always prefers the one file to the other. */
    private static boolean covers(LtxFile cover, LtxFile file) {
        boolean within = cover.minTxid() <= file.minTxid() && file.maxTxid() <= cover.maxTxid();
        boolean same = cover.minTxid() == file.minTxid() && cover.maxTxid() == file.maxTxid();
        // A restore starts from the snapshot level even if a merge reaches further.
        boolean outranks = file.level() == LtxFile.SNAPSHOT_LEVEL && cover.level() < LtxFile.SNAPSHOT_LEVEL;
        return file.epoch().equals(cover.epoch()) && within && !outranks && (!same || file.level() < cover.level());
    }
}
