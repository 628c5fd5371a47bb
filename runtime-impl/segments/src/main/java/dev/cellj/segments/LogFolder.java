package dev.cellj.segments;

import dev.cellj.disk.Disk;
import dev.cellj.disk.DiskPaths;
import dev.cellj.log.journal.Incarnation;
import dev.cellj.log.journal.Journal;
import dev.cellj.spi.time.Timekeeper;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The folder of one incarnation: its segments, and a marker that says which of their batches still count.
 *
 * <p>The marker is an empty file named {@code folded-<sequence>}, or {@code sealed}. It changes by renaming, which is
 * atomic and needs no free space. Since it alone drops batches, segments may be reused and deleted in any order.
 */
public record LogFolder(Disk disk, Incarnation incarnation) {
    /** What {@link #foldedThrough} gives for a sealed log. */
    static final long SEALED = Long.MAX_VALUE;

    private static final String SEALED_MARKER = "sealed";
    private static final String FOLDED_PREFIX = "folded-";
    private static final String SEGMENT_SUFFIX = ".seg";

    /** Makes the folder and its name durable, and starts the log. */
    public SegmentWriter begin(Timekeeper time) throws IOException {
        disk.createFolders(path());
        disk.syncAll(List.of(DiskPaths.parent(path()), ""));
        markFoldedThrough(0);
        return new SegmentWriter(this, new SegmentPool(this, time));
    }

    /** See {@link Journal#replay}. Its writer must be closed. A folder that is not there has no batches. */
    public void replay(Journal.BatchSink sink) throws IOException {
        Replay.run(this, sink);
    }

    String segment(int number) {
        return incarnation.folder() + number + SEGMENT_SUFFIX;
    }

    List<String> segments() throws IOException {
        return disk.list(path()).stream()
                .filter(name -> name.endsWith(SEGMENT_SUFFIX))
                .map(name -> incarnation.folder() + name)
                .toList();
    }

    /** The last batch that no longer counts. */
    long foldedThrough() throws IOException {
        return marker().map(LogFolder::sequenceOf).orElse(0L);
    }

    void markFoldedThrough(long sequence) throws IOException {
        String next = sequence == SEALED ? SEALED_MARKER : FOLDED_PREFIX + sequence;
        Optional<String> marker = marker();
        if (marker.isEmpty()) {
            disk.create(incarnation.folder() + next).close();
        } else if (!marker.get().equals(next)) {
            disk.rename(incarnation.folder() + marker.get(), incarnation.folder() + next);
        }
        syncNames();
    }

    void syncNames() throws IOException {
        disk.sync(path());
    }

    /** The marker goes last: what a crash leaves of the segments must not pass for a log. */
    public void sealAndDelete() throws IOException {
        if (disk.stat(path()).isEmpty()) {
            return;
        }
        markFoldedThrough(SEALED);
        for (String name : disk.list(path())) {
            if (!name.equals(SEALED_MARKER)) {
                deleteTree(incarnation.folder() + name);
            }
        }
        syncNames();
        deleteTree(path());
    }

    String path() {
        return DiskPaths.parent(incarnation.folder());
    }

    private Optional<String> marker() throws IOException {
        return disk.list(path()).stream()
                .filter(name -> name.equals(SEALED_MARKER) || name.matches(FOLDED_PREFIX + "[0-9]{1,18}"))
                .max(Comparator.comparingLong(LogFolder::sequenceOf));
    }

    private static long sequenceOf(String marker) {
        return marker.equals(SEALED_MARKER) ? SEALED : Long.parseLong(marker.substring(FOLDED_PREFIX.length()));
    }

    private void deleteTree(String path) throws IOException {
        for (String name : disk.list(path)) {
            deleteTree(path + "/" + name);
        }
        disk.delete(path);
    }
}
