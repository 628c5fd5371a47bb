package dev.cellj.fleet.log;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.fleet.node.NodeRecord;
import dev.cellj.log.Parallel;
import dev.cellj.log.journal.Batch;
import dev.cellj.log.journal.Incarnation;
import dev.cellj.log.journal.Journal;
import dev.cellj.spi.store.ObjectStore;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Reads back the log of a node that is dead, or about to be taken for dead: its bundles, and then the rest from a
 * witness. No batch is sent anywhere before the one ahead of it, so a gap is damage and is never passed over.
 */
final class DeadLog {
    /** How much of the bundles is in memory at a time. */
    private static final long WINDOW_BYTES =
            Math.min(128 << 20, Runtime.getRuntime().maxMemory() / 8);

    private final LogParts parts;
    private final ObjectStore store;
    private final Map<String, byte[]> fetched = new ConcurrentHashMap<>();

    DeadLog(LogParts parts) {
        this.parts = parts;
        this.store = parts.records().store();
    }

    /** Fetches bundles ahead of a recovery. They never change, so this is safe while the node may yet be alive. */
    void prefetch(NodeRecord node) throws IOException {
        fetch(window(Bundle.after(node.log().folded(), store, LogParts.logOf(node))));
    }

    /** See {@link Journal#replay}. The record must be one that has been claimed, and so no longer changes. */
    void replay(NodeRecord dead, Journal.BatchSink sink) throws IOException {
        // Sealed first: a member drops what the bucket has, and the listing must not be older than that.
        List<ByteBuffer> tail = new Witnesses(parts).sealOneCopy(dead);
        Incarnation log = LogParts.logOf(dead);
        InOrder order = new InOrder(log, dead.log().folded(), sink);
        List<Bundle> bundles = Bundle.after(dead.log().folded(), store, log);
        while (!bundles.isEmpty()) {
            List<Bundle> window = window(bundles);
            fetch(window);
            for (Bundle bundle : window) {
                order.take(bundle.key(), ByteBuffer.wrap(fetched.getOrDefault(bundle.key(), new byte[0])));
                order.requireThrough(bundle);
            }
            fetched.clear();
            bundles = bundles.subList(window.size(), bundles.size());
        }
        for (ByteBuffer run : tail) {
            order.take("A follower's copy of " + log.folder(), run);
        }
    }

    private static List<Bundle> window(List<Bundle> bundles) {
        int count = 0;
        for (long bytes = 0; count < bundles.size() && bytes < WINDOW_BYTES; count++) {
            bytes += bundles.get(count).sizeBytes();
        }
        return bundles.subList(0, count);
    }

    private void fetch(List<Bundle> bundles) throws IOException {
        List<String> missing = bundles.stream()
                .map(Bundle::key)
                .filter(key -> !fetched.containsKey(key))
                .toList();
        Parallel.map(parts.time(), missing, key -> {
            fetched.put(
                    key,
                    store.get(key)
                            .orElseThrow(() -> new NoSuchFileException(key))
                            .content());
            return key;
        });
    }

    /** Passes each batch on once. */
    private static final class InOrder {
        private final Incarnation log;
        private final Journal.BatchSink sink;
        private long last;

        InOrder(Incarnation log, long folded, Journal.BatchSink sink) {
            this.log = log;
            this.last = folded;
            this.sink = sink;
        }

        void take(String source, ByteBuffer run) throws IOException {
            for (ByteBuffer batch : Bundle.split(source, run)) {
                Batch header = Batch.peek(batch).orElseThrow();
                if (header.incarnation() != log.id() || header.sequence() > last + 1) {
                    throw missing(source);
                }
                if (header.sequence() > last) {
                    sink.accept(batch);
                    last++;
                }
            }
        }

        void requireThrough(Bundle bundle) {
            if (last < bundle.last()) {
                throw missing(bundle.key());
            }
        }

        private CellJException missing(String source) {
            return new CellJException(
                    ErrorCode.CORRUPT_DATA,
                    "Batch %d of %s is missing at %s. Put its bundle back.".formatted(last + 1, log.folder(), source));
        }
    }
}
