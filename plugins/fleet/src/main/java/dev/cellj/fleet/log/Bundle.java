package dev.cellj.fleet.log;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.log.journal.Batch;
import dev.cellj.log.journal.Incarnation;
import dev.cellj.spi.store.ObjectStore;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An object that holds consecutive batches of a log, end to end. One is stored only after the one before it. */
record Bundle(String key, long first, long last, long sizeBytes) {
    private static final String FOLDER = "bundle/";
    private static final Pattern NAME = Pattern.compile("/([0-9a-f]{16})-([0-9a-f]{16})\\z");

    static Bundle of(Incarnation log, long first, long last, long sizeBytes) {
        HexFormat hex = HexFormat.of();
        return new Bundle(
                log.folder() + FOLDER + hex.toHexDigits(first) + "-" + hex.toHexDigits(last), first, last, sizeBytes);
    }

    /** Those with a batch after the given one, in order. */
    static List<Bundle> after(long sequence, ObjectStore store, Incarnation log) throws IOException {
        List<Bundle> bundles = new ArrayList<>();
        store.listAll(log.folder() + FOLDER).forEach(object -> {
            Matcher name = NAME.matcher(object.key());
            if (name.find() && HexFormat.fromHexDigitsToLong(name.group(2)) > sequence) {
                bundles.add(new Bundle(
                        object.key(),
                        HexFormat.fromHexDigitsToLong(name.group(1)),
                        HexFormat.fromHexDigitsToLong(name.group(2)),
                        object.sizeBytes()));
            }
        });
        return bundles;
    }

    /** The batches that lie end to end in the buffer. Throws {@link ErrorCode#CORRUPT_DATA} unless all are intact. */
    static List<ByteBuffer> split(String source, ByteBuffer content) {
        List<ByteBuffer> batches = new ArrayList<>();
        for (int at = 0; at < content.limit(); at += batches.getLast().limit()) {
            ByteBuffer rest = content.slice(at, content.limit() - at);
            batches.add(Batch.peek(rest)
                    .filter(header -> header.lengthBytes() <= rest.limit())
                    .map(header -> rest.slice(0, header.lengthBytes()))
                    .filter(Batch::isIntact)
                    .orElseThrow(() -> new CellJException(ErrorCode.CORRUPT_DATA, source + " is damaged.")));
        }
        return batches;
    }
}
