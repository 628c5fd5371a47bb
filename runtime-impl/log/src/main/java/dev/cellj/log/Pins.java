package dev.cellj.log;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.stream.Collectors.joining;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.spi.lease.Epoch;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The bookmarks that a cell has promised to keep, in the order in which they were last promised. */
record Pins(List<Pin> all) {
    /** One more ends the promise that was made longest ago. */
    static final int MAX = 100;

    static final Pins NONE = new Pins(List.of());

    private static final Pattern LINE = Pattern.compile("(\\S+) (-?[0-9]{1,18})");

    record Pin(Bookmark bookmark, long untilMillis) {}

    static Pins decode(String key, byte[] content) {
        return new Pins(new String(content, US_ASCII)
                .lines()
                .map(line -> parse(line)
                        .orElseThrow(() -> new CellJException(
                                ErrorCode.CORRUPT_DATA,
                                "The file " + key
                                        + " is damaged. Put it back, or delete it to give up its bookmarks.")))
                .toList());
    }

    byte[] encode() {
        return all.stream()
                .map(pin -> pin.bookmark + " " + pin.untilMillis + "\n")
                .collect(joining())
                .getBytes(US_ASCII);
    }

    Pins unexpired(long nowMillis) {
        return new Pins(all.stream().filter(pin -> pin.untilMillis >= nowMillis).toList());
    }

    Optional<Pin> find(Epoch epoch, long txid) {
        return all.stream()
                .filter(pin -> pin.bookmark.epoch().equals(epoch) && pin.bookmark.txid() == txid)
                .findAny();
    }

    Pins with(Pin newest) {
        List<Pin> next = new ArrayList<>(all);
        next.removeIf(pin -> pin.bookmark.equals(newest.bookmark));
        next.add(newest);
        return new Pins(List.copyOf(next.subList(Math.max(0, next.size() - MAX), next.size())));
    }

    private static Optional<Pin> parse(String line) {
        Matcher parts = LINE.matcher(line);
        return parts.matches()
                ? Bookmark.parse(parts.group(1)).map(bookmark -> new Pin(bookmark, Long.parseLong(parts.group(2))))
                : Optional.empty();
    }
}
