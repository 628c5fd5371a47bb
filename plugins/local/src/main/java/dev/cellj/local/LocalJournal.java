package dev.cellj.local;

import static java.lang.System.Logger.Level.WARNING;

import dev.cellj.disk.Disk;
import dev.cellj.log.journal.Incarnation;
import dev.cellj.log.journal.Journal;
import dev.cellj.log.journal.JournalWriter;
import dev.cellj.segments.LogFolder;
import dev.cellj.segments.SegmentWriter;
import dev.cellj.spi.time.Timekeeper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The journal on the node's own disk. The folder's lock makes every log there dead but the one being written. */
final class LocalJournal implements Journal {
    private static final System.Logger LOG = System.getLogger(LocalJournal.class.getName());
    private static final String ROOT = "log";
    private static final Pattern INCARNATION_NAME = Pattern.compile("[0-9a-f]{16}");

    private final Disk disk;
    private final Timekeeper time;
    private final RandomGenerator random;
    private @Nullable SegmentWriter latest;

    LocalJournal(Disk disk, Timekeeper time, RandomGenerator random) {
        this.disk = disk;
        this.time = time;
        this.random = random;
    }

    @Override
    public JournalWriter begin() throws IOException {
        latest = new LogFolder(disk, incarnation(random.nextLong())).begin(time);
        return latest;
    }

    @Override
    public List<Incarnation> dead() throws IOException {
        List<Incarnation> dead = new ArrayList<>();
        for (String name : disk.list(ROOT)) {
            if (INCARNATION_NAME.matcher(name).matches()) {
                dead.add(incarnation(HexFormat.fromHexDigitsToLong(name)));
            } else {
                LOG.log(WARNING, "{0}/{1} in {2} is no local log, and nothing in it is recovered.", ROOT, name, disk);
            }
        }
        if (latest != null && latest.isOpen()) {
            dead.remove(latest.incarnation());
        }
        return dead;
    }

    @Override
    public void replay(Incarnation dead, BatchSink sink) throws IOException {
        new LogFolder(disk, dead).replay(sink);
    }

    @Override
    public void seal(Incarnation dead) throws IOException {
        new LogFolder(disk, dead).sealAndDelete();
    }

    private static Incarnation incarnation(long id) {
        return new Incarnation(id, ROOT + "/" + HexFormat.of().toHexDigits(id) + "/");
    }
}
