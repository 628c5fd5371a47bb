package dev.cellj.segments;

import static java.lang.System.Logger.Level.WARNING;

import dev.cellj.disk.DiskFile;
import dev.cellj.spi.time.Timekeeper;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a segment ready for the log to move on to.
 *
 * <p>A spare has had every byte written and synced, so syncing a batch in it changes no file-system metadata, and it
 * holds no batch that still counts. Spares come from folded segments or, while the log grows, from a background
 * thread. Having none is safe, only slower. Those that go unused are deleted.
 */
final class SegmentPool implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(SegmentPool.class.getName());

    // Each new segment is twice the last, so that a quiet node stays small.
    private static final int FIRST_BYTES = 128 << 10;
    private static final int MAX_DOUBLINGS = 5;

    private static final int ZEROS_BYTES = 64 << 10;
    private static final Duration TRIM_PERIOD = Duration.ofSeconds(30);

    private final LogFolder folder;
    private final Timekeeper time;
    private final ExecutorService background;

    // Guarded by this.
    private final Deque<Segment> spares = new ArrayDeque<>();
    private final Deque<Filled> filled = new ArrayDeque<>();
    private int created;
    private Supply supply = Supply.READY;
    private int fewestSpares;
    private Timekeeper.@Nullable Scheduled trim;

    SegmentPool(LogFolder folder, Timekeeper time) {
        this.folder = folder;
        this.time = time;
        this.background = Executors.newFixedThreadPool(1, task -> time.newThread("cellj-segments", task));
    }

    /** Makes a segment on the caller's thread. */
    Segment create() throws IOException {
        Segment segment = nextName();
        try (DiskFile file = folder.disk().create(segment.path)) {
            ByteBuffer zeros = ByteBuffer.allocate(ZEROS_BYTES);
            for (long at = 0; at < segment.sizeBytes; at += ZEROS_BYTES) {
                file.write(at, zeros.clear());
            }
            file.sync();
            folder.syncNames();
            return segment;
        } catch (IOException e) {
            delete(List.of(segment));
            throw e;
        }
    }

    /** Has a spare made, unless there is one. Never blocks. */
    synchronized void prepareSpare() {
        if (spares.isEmpty() && supply == Supply.READY) {
            supply = Supply.PREPARING;
            background.execute(this::addSpare);
        }
    }

    /** Exchanges a segment whose last batch is the given one for a spare; null, and no exchange, if there is none. */
    synchronized @Nullable Segment exchange(Segment segment, long lastSequence) {
        Segment spare = spares.pollLast();
        if (spare != null) {
            filled.add(new Filled(segment, lastSequence));
            fewestSpares = Math.min(fewestSpares, spares.size());
        }
        return spare;
    }

    /** Reuses the segments that hold nothing after this batch, which must be durably marked as folded. */
    synchronized void recycleThrough(long sequence) {
        while (!filled.isEmpty() && filled.getFirst().lastSequence <= sequence) {
            spares.add(filled.removeFirst().segment);
        }
        if (supply == Supply.FAILED) {
            supply = Supply.READY;
        }
        scheduleTrim();
    }

    /** Deletes the spares, which may be the room that a fold on a full disk needs. */
    @Override
    public void close() {
        synchronized (this) {
            background.shutdown();
            if (trim != null) {
                trim.cancel();
            }
        }
        background.close();
        delete(takeSpares(Integer.MAX_VALUE));
    }

    private synchronized Segment nextName() {
        int number = created++;
        return new Segment(folder.segment(number), (long) FIRST_BYTES << Math.min(number, MAX_DOUBLINGS));
    }

    private void addSpare() {
        try {
            Segment spare = create();
            synchronized (this) {
                spares.add(spare);
                supply = Supply.READY;
            }
        } catch (IOException e) {
            LOG.log(WARNING, "No log segment could be prepared, so the current one grows instead.", e);
            synchronized (this) {
                supply = Supply.FAILED;
            }
        }
    }

    private synchronized void scheduleTrim() {
        if (trim == null && spares.size() > 1) {
            fewestSpares = spares.size();
            trim = time.schedule(TRIM_PERIOD, this::trim);
        }
    }

    private synchronized void trim() {
        if (!background.isShutdown()) {
            List<Segment> unused = takeSpares(fewestSpares - 1);
            background.execute(() -> delete(unused));
            trim = null;
            scheduleTrim();
        }
    }

    private synchronized List<Segment> takeSpares(int most) {
        List<Segment> taken = new ArrayList<>();
        while (taken.size() < most && !spares.isEmpty()) {
            taken.add(spares.removeFirst());
        }
        return taken;
    }

    private void delete(List<Segment> segments) {
        try {
            for (Segment segment : segments) {
                folder.disk().delete(segment.path);
            }
        } catch (IOException e) {
            LOG.log(WARNING, "Unused log segments stay until their log is sealed.", e);
        }
    }

    /** A file of the log. */
    record Segment(String path, long sizeBytes) {}

    private record Filled(Segment segment, long lastSequence) {}

    private enum Supply {
        READY,
        PREPARING,
        /** Not tried again until a fold has succeeded. */
        FAILED
    }
}
