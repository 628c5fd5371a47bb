package dev.cellj.fleet.log;

import dev.cellj.disk.Disk;
import dev.cellj.fleet.node.NodeRecord;
import dev.cellj.fleet.node.NodeRecord.Member;
import dev.cellj.fleet.node.NodeRecords;
import dev.cellj.log.journal.Batch;
import dev.cellj.log.journal.Incarnation;
import dev.cellj.log.journal.JournalWriter;
import dev.cellj.segments.LogFolder;
import dev.cellj.spi.time.Timekeeper;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The copies of logs that this node's disk holds, its own log's among them.
 *
 * <p>A copy is begun only while its leader's record is open and names this disk, and it is never resumed. So closing
 * its writer seals it for good, with nothing more to store: a recovery has claimed the record before it asks. One lock
 * covers the check and the beginning, so that no seal comes between the two.
 */
public final class Copies {
    private static final String ROOT = "copies";
    private static final String EPOCH_MARK = ".e";

    private final Disk disk;
    private final NodeRecords records;
    private final Member self;
    private final Timekeeper time;
    /** Held while a copy is begun, read or deleted. */
    private final Lock changing = new ReentrantLock();

    private final Map<String, Writing> writing = new ConcurrentSkipListMap<>();

    public Copies(Disk disk, NodeRecords records, Member self, Timekeeper time) {
        this.disk = disk;
        this.records = records;
        this.self = self;
        this.time = time;
    }

    Copy begin(Copy.Name name) throws IOException {
        changing.lock();
        try {
            boolean asked = records.read(name.leader())
                    .map(seen -> seen.record().log())
                    .filter(log -> log.state() == NodeRecord.State.OPEN && log.epoch() == name.epoch())
                    .filter(log -> log.ensemble().contains(self))
                    .isPresent();
            if (!asked || disk.stat(ROOT + "/" + folderName(name)).isPresent()) {
                throw new IOException("The log of " + name.leader() + " has no place for this node.");
            }
            Writing copy = new Writing(
                    folderName(name), folder(folderName(name), name.logId()).begin(time));
            writing.put(copy.folderName, copy);
            return copy;
        } finally {
            changing.unlock();
        }
    }

    /**
     * Seals the copy, and gives its parcels' content. A copy that was never begun has none. All is read before any is
     * sent, so that a recoverer which freezes does not keep the lock from the next.
     */
    List<byte[]> sealAndRead(Copy.Name name) throws IOException {
        changing.lock();
        try {
            seal(folderName(name));
            LogFolder folder = folder(folderName(name), name.logId());
            List<byte[]> runs = new ArrayList<>();
            folder.replay(parcel -> {
                ByteBuffer run = Batch.entries(parcel, folder.incarnation());
                byte[] bytes = new byte[run.remaining()];
                run.get(bytes);
                runs.add(bytes);
            });
            return runs;
        } finally {
            changing.unlock();
        }
    }

    /** Deletes the idle copies that no recovery can need, and says whether none is left. */
    public boolean sweep() throws IOException {
        boolean empty = true;
        for (String name : disk.list(ROOT).stream().sorted().toList()) {
            if (writing.containsKey(name) || isNeeded(name)) {
                empty = false;
                continue;
            }
            changing.lock();
            try {
                seal(name);
                folder(name, 0).sealAndDelete();
            } finally {
                changing.unlock();
            }
        }
        return empty;
    }

    private boolean isNeeded(String folderName) throws IOException {
        int mark = folderName.lastIndexOf(EPOCH_MARK);
        return mark < 0
                || records.read(folderName.substring(0, mark))
                        .map(seen -> seen.record().log())
                        .filter(log -> log.state() != NodeRecord.State.SEALED)
                        .filter(log -> folderName.endsWith(EPOCH_MARK + log.epoch()))
                        .isPresent();
    }

    private void seal(String folderName) {
        Optional.ofNullable(writing.get(folderName)).ifPresent(Writing::close);
    }

    private LogFolder folder(String folderName, long logId) {
        return new LogFolder(disk, new Incarnation(logId, ROOT + "/" + folderName + "/"));
    }

    private static String folderName(Copy.Name name) {
        return name.leader() + EPOCH_MARK + name.epoch();
    }

    private final class Writing implements Copy {
        final String folderName;
        private final Lock lock = new ReentrantLock();
        private @Nullable JournalWriter writer;
        private long lastParcel;
        private long dropped;

        Writing(String folderName, JournalWriter writer) {
            this.folderName = folderName;
            this.writer = writer;
        }

        @Override
        public void append(ByteBuffer parcel, long dropThrough) throws IOException {
            lock.lock();
            try {
                if (writer == null) {
                    throw new IOException("The copy " + folderName + " is sealed.");
                }
                if (!Batch.isIntact(parcel) || Batch.peek(parcel).orElseThrow().sequence() != lastParcel + 1) {
                    throw new IOException("A parcel for " + folderName + " is damaged, or out of order.");
                }
                writer.prove(++lastParcel, parcel).join();
                if (dropThrough > dropped) {
                    writer.dropThrough(dropThrough);
                    dropped = dropThrough;
                }
            } catch (IOException | RuntimeException e) {
                close();
                throw e;
            } finally {
                lock.unlock();
            }
        }

        @Override
        public void close() {
            lock.lock();
            try {
                if (writer != null) {
                    writer.close();
                    writer = null;
                    writing.remove(folderName);
                }
            } finally {
                lock.unlock();
            }
        }
    }
}
