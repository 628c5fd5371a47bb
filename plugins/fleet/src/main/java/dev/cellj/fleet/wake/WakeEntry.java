package dev.cellj.fleet.wake;

import dev.cellj.spi.CellKey;
import dev.cellj.spi.lease.Epoch;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An empty object which says that a commit gave a cell a wake time. Each commit has a key of its own, so a late delete
 * cannot remove a later alarm, and keys sort by the minute, so finding what is due costs nothing for what is not.
 *
 * @param watcher the node that has the time in memory, for as long as it lives
 */
record WakeEntry(CellKey cell, long dueMillis, Epoch epoch, long txid, String watcher) {
    static final String FOLDER = "wake/due/";

    private static final long MINUTE_MILLIS = Duration.ofMinutes(1).toMillis();
    private static final Pattern KEY = Pattern.compile(
            FOLDER + "[0-9]{15}/([^/]+)/(-?[0-9a-f]{1,16})[.]([1-9][0-9]{0,17})[.]([0-9]{1,18})[.]([^/]+)");

    static Optional<WakeEntry> parse(String key) {
        Matcher parts = KEY.matcher(key);
        if (!parts.matches() || !CellKey.isValid(parts.group(1))) {
            return Optional.empty();
        }
        return Optional.of(new WakeEntry(
                new CellKey(parts.group(1)),
                Long.parseUnsignedLong(parts.group(2), 16),
                new Epoch(Long.parseLong(parts.group(3))),
                Long.parseLong(parts.group(4)),
                parts.group(5)));
    }

    /** Sorts after every key of this minute and those before. */
    static String endOfMinute(long millis) {
        return minute(millis + MINUTE_MILLIS);
    }

    String key() {
        return minute(dueMillis) + cell + "/" + Long.toHexString(dueMillis) + "." + epoch.number() + "." + txid + "."
                + watcher;
    }

    private static String minute(long millis) {
        String number = Long.toString(Math.max(0, millis) / MINUTE_MILLIS);
        return FOLDER + "0".repeat(15 - number.length()) + number + "/";
    }
}
