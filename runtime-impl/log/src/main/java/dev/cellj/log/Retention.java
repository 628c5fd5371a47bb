package dev.cellj.log;

import static java.util.stream.Collectors.toUnmodifiableSet;

import dev.cellj.ltx.chain.LtxFile;
import java.util.Set;

/** Decides which of a cell's LTX files may be deleted. Nothing else does. */
final class Retention {
    private Retention() {}

    /**
     * The files that no restore needs any more: those of the chain's epoch that its plan covers.
     *
     * @param chain whose files are all durable. Having been listed will not do: a writer may have died before that.
     * @param staying the files that bookmarks and history need
     */
    static Set<LtxFile> obsolete(Chain chain, Set<LtxFile> staying) {
        return chain.files().stream()
                .filter(file -> file.epoch().equals(chain.epoch()) && !staying.contains(file))
                .filter(file -> chain.plan().stream().anyMatch(cover -> covers(cover, file)))
                .collect(toUnmodifiableSet());
    }

    /** The files of earlier epochs that neither the chain's plan nor its past needs. */
    static Set<LtxFile> superseded(Chain chain, Set<LtxFile> staying) {
        return chain.files().stream()
                .filter(file -> file.epoch().compareTo(chain.epoch()) < 0 && !staying.contains(file))
                .collect(toUnmodifiableSet());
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
