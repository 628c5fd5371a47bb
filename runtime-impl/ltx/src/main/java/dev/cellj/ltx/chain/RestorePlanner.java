package dev.cellj.ltx.chain;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.cellj.ltx.codec.CorruptLtxException;
import dev.cellj.spi.lease.Epoch;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.TreeMap;

/** Chooses, from names alone, the files that rebuild a database's newest state. */
public final class RestorePlanner {
    private static final Comparator<LtxFile> BEST_FIRST = comparingLong(LtxFile::maxTxid)
            .reversed()
            .thenComparingLong(LtxFile::minTxid)
            .thenComparing(LtxFile::level, Comparator.reverseOrder());

    private RestorePlanner() {}

    /**
     * The files to apply, in order, starting with a snapshot; none only if there are no files.
     *
     * @param files all files of one database, of any epochs, in any order
     * @throws CorruptLtxException if TXIDs are missing: a shorter history is never passed off as the whole
     */
    public static List<LtxFile> plan(Collection<LtxFile> files) {
        return files.isEmpty() ? List.of() : longestSteps(lineage(files));
    }

    /**
     * The newest epoch's files and, unless it starts from nothing, those of the epochs that it went on from. What an
     * older epoch wrote past the hand-over belongs to a history that was abandoned.
     */
    private static List<LtxFile> lineage(Collection<LtxFile> files) {
        NavigableMap<Epoch, List<LtxFile>> epochs =
                files.stream().collect(groupingBy(LtxFile::epoch, TreeMap::new, toList()));
        List<LtxFile> lineage = new ArrayList<>(epochs.pollLastEntry().getValue());
        LtxFile earliest = earliest(lineage);
        long nearestEnd = 0;
        for (List<LtxFile> epoch : epochs.descendingMap().values()) {
            long start = earliest.minTxid();
            List<LtxFile> before =
                    epoch.stream().filter(file -> file.maxTxid() < start).toList();
            long end = before.stream().mapToLong(LtxFile::maxTxid).max().orElse(0);
            if (!before.isEmpty() && end == start - 1) {
                lineage.addAll(before);
                earliest = earliest(before);
                nearestEnd = 0;
            } else {
                nearestEnd = Math.max(nearestEnd, end);
            }
        }
        if (!earliest.isSnapshot()) {
            throw gap(nearestEnd, earliest);
        }
        return lineage;
    }

    private static List<LtxFile> longestSteps(List<LtxFile> files) {
        List<LtxFile> plan = new ArrayList<>();
        files.stream()
                .filter(file -> file.level() == LtxFile.SNAPSHOT_LEVEL && file.isSnapshot())
                .min(BEST_FIRST)
                .ifPresent(plan::add);
        long txid = plan.isEmpty() ? 0 : plan.getLast().maxTxid();
        Queue<LtxFile> ahead = new PriorityQueue<>(comparingLong(LtxFile::minTxid));
        ahead.addAll(files);
        while (!ahead.isEmpty()) {
            LtxFile best = ahead.remove();
            if (best.minTxid() - 1 > txid) {
                throw gap(txid, best);
            }
            while (!ahead.isEmpty() && ahead.element().minTxid() - 1 <= txid) {
                LtxFile rival = ahead.remove();
                best = BEST_FIRST.compare(rival, best) < 0 ? rival : best;
            }
            if (best.continues(txid)) {
                plan.add(best);
                txid = best.maxTxid();
            }
        }
        return List.copyOf(plan);
    }

    private static LtxFile earliest(List<LtxFile> files) {
        return Collections.min(files, comparingLong(LtxFile::minTxid));
    }

    static CorruptLtxException gap(long reached, LtxFile beyond) {
        long last = beyond.minTxid() - 1;
        String missing = reached + 1 == last ? "TXID " + last : "TXIDs " + (reached + 1) + " to " + last;
        return new CorruptLtxException(
                beyond.key(), "there is a gap before it, at " + missing + "; put the missing files back");
    }
}
