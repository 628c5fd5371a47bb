package dev.cellj.segments;

import dev.cellj.disk.DiskFile;
import dev.cellj.log.journal.Batch;
import dev.cellj.log.journal.Incarnation;
import dev.cellj.log.journal.JournalWriter;
import dev.cellj.segments.SegmentPool.Segment;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;

/**
 * The local proof: one write and one fdatasync for each batch.
 *
 * <p>Every batch starts on a block of its own, so a torn write cannot reach one that is already proved. A batch is
 * written only once the one before it is proved, which is how {@link Replay} tells damage from a torn tail.
 */
public final class SegmentWriter implements JournalWriter {
    private static final CompletableFuture<Void> PROVED = CompletableFuture.completedFuture(null);

    private final LogFolder folder;
    private final SegmentPool pool;
    private Segment segment;
    private DiskFile file;
    private long position;
    private boolean open = true;

    SegmentWriter(LogFolder folder, SegmentPool pool) throws IOException {
        this.folder = folder;
        this.pool = pool;
        this.segment = pool.create();
        this.file = folder.disk().open(segment.path());
    }

    @Override
    public long footprint(int batchBytes) {
        return roundUpToBlock(batchBytes);
    }

    static long roundUpToBlock(int batchBytes) {
        return (long) Math.ceilDiv(batchBytes, Batch.BLOCK_BYTES) * Batch.BLOCK_BYTES;
    }

    @Override
    public Incarnation incarnation() {
        return folder.incarnation();
    }

    @Override
    public int window() {
        return 1;
    }

    @Override
    public CompletableFuture<Void> prove(long sequence, ByteBuffer batch) throws IOException {
        long footprint = footprint(batch.remaining());
        if (position > 0 && position + footprint > segment.sizeBytes()) {
            moveToSpare(sequence - 1);
        }
        file.write(position, batch);
        file.sync();
        position += footprint;
        if (position > segment.sizeBytes() / 2) {
            pool.prepareSpare();
        }
        return PROVED;
    }

    @Override
    public void dropThrough(long sequence) throws IOException {
        folder.markFoldedThrough(sequence);
        pool.recycleThrough(sequence);
    }

    public boolean isOpen() {
        return open;
    }

    @Override
    public void close() {
        open = false;
        pool.close();
        try {
            file.close();
        } catch (IOException _) {
            // Each proved batch has been synced, and no other matters.
        }
    }

    /** With no spare ready, the batch extends the current file rather than wait. */
    private void moveToSpare(long lastSequence) throws IOException {
        Segment filled = new Segment(segment.path(), Math.max(segment.sizeBytes(), position));
        Segment spare = pool.exchange(filled, lastSequence);
        if (spare != null) {
            file.close();
            file = folder.disk().open(spare.path());
            segment = spare;
            position = 0;
        }
    }
}
