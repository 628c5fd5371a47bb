package dev.cellj.fleet.sim;

import dev.cellj.fixtures.storage.Database;
import dev.cellj.spi.page.DatabaseChecksum;
import dev.cellj.spi.storage.CellStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.random.RandomGenerator;

/**
 * What a simulated cell or facet stores in its first page: a counter that remembers which requests incremented it.
 *
 * @param writes their numbers, oldest first
 * @param alarmMillis the wake time
 * @param alarmSetBy the request that set it, or 0
 */
record Contents(List<Integer> writes, long alarmMillis, int alarmSetBy) {
    static final Contents EMPTY = new Contents(List.of(), CellStream.NEVER, 0);

    static Contents of(Database database) {
        if (database.pages().isEmpty()) {
            return EMPTY;
        }
        ByteBuffer page = ByteBuffer.wrap(database.page(1));
        List<Integer> writes = new ArrayList<>();
        for (int left = page.getShort(); left > 0; left--) {
            writes.add((int) page.getShort());
        }
        return new Contents(writes, page.getLong(), page.getInt());
    }

    Contents with(int write) {
        List<Integer> more = new ArrayList<>(writes);
        more.add(write);
        return new Contents(more, alarmMillis, alarmSetBy);
    }

    Contents withAlarm(long millis, int setBy) {
        return new Contents(writes, millis, setBy);
    }

    boolean isPrefixOf(Contents other) {
        return writes.size() <= other.writes.size() && writes.equals(other.writes.subList(0, writes.size()));
    }

    /** A commit that stores this in the first page, and leaves so many pages. */
    Database.Edit writeTo(Database before, int pageCount, RandomGenerator random) {
        Database.Edit resized = before.resize(pageCount, random);
        ByteBuffer first = ByteBuffer.allocate(before.pageSize()).putShort((short) writes.size());
        writes.forEach(write -> first.putShort(write.shortValue()));
        first.putLong(alarmMillis).putInt(alarmSetBy).clear();

        List<ByteBuffer> pages = new ArrayList<>(resized.after().pages());
        pages.set(0, first);
        long others =
                DatabaseChecksum.toggle(resized.checksum(), 1, resized.after().page(1));
        SortedSet<Integer> changed = new TreeSet<>(resized.changed());
        changed.add(1);
        return new Database.Edit(
                new Database(before.pageSize(), pages, DatabaseChecksum.toggle(others, 1, first.array())), changed);
    }
}
