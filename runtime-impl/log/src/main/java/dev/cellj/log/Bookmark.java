package dev.cellj.log;

import dev.cellj.spi.lease.Epoch;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The name of one state of a cell. As text, a cell's bookmarks sort in the order of their states.
 *
 * @param txid 0 for the database before its first commit
 * @param token random, so that it means nothing to another cell, or to this one once it is made anew
 */
record Bookmark(Epoch epoch, long txid, long token) {
    private static final Pattern FORM =
            Pattern.compile("(?!0{16})([0-7][0-9a-f]{15})-([0-7][0-9a-f]{15})-([0-9a-f]{16})");

    static Optional<Bookmark> parse(String text) {
        Matcher parts = FORM.matcher(text);
        return parts.matches()
                ? Optional.of(new Bookmark(
                        new Epoch(HexFormat.fromHexDigitsToLong(parts.group(1))),
                        HexFormat.fromHexDigitsToLong(parts.group(2)),
                        HexFormat.fromHexDigitsToLong(parts.group(3))))
                : Optional.empty();
    }

    @Override
    public String toString() {
        return "%016x-%016x-%016x".formatted(epoch.number(), txid, token);
    }
}
