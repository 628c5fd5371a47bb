package dev.cellj.fleet.sim;

import dev.cellj.fixtures.storage.Database;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.lease.Epoch;
import dev.cellj.spi.page.PageSource;
import dev.cellj.spi.storage.CellStorage;
import dev.cellj.spi.storage.CellStream;
import dev.cellj.spi.storage.ProofListener;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.random.RandomGenerator;

/** A cell in memory, with the streams of it and its facets. Its user holds the cell's lock, except to await a proof. */
final class Instance {
    private final CellStorage storage;
    private final Map<CellKey, Part> parts = new TreeMap<>();
    private final CompletableFuture<Void> ended;
    final Epoch epoch;

    /** {@code ended} fails once nothing more of the instance may be acknowledged. */
    Instance(CellStorage storage, Epoch epoch, CompletableFuture<Void> ended) {
        this.storage = storage;
        this.epoch = epoch;
        this.ended = ended;
    }

    boolean hasEnded() {
        return ended.isDone();
    }

    Part part(CellKey key) throws IOException {
        Part part = parts.get(key);
        if (part == null) {
            part = new Part(key);
            parts.put(key, part);
        }
        return part;
    }

    /** Completes once every commit so far is proved, and fails if the instance ends first. */
    CompletableFuture<?> proof() {
        return CompletableFuture.anyOf(
                ended,
                CompletableFuture.allOf(
                        parts.values().stream().map(part -> part.lastProof).toArray(CompletableFuture<?>[]::new)));
    }

    /** Closes the streams of a cell or facet and of those below it, and deletes them. */
    void delete(CellKey key) throws IOException {
        for (CellKey open : List.copyOf(parts.keySet())) {
            if (open.value().startsWith(key.value())) {
                Objects.requireNonNull(parts.remove(open)).stream.close();
            }
        }
        storage.delete(key);
    }

    void close() {
        ended.completeExceptionally(new IOException("The cell has left memory"));
        parts.values().forEach(part -> part.stream.close());
        parts.clear();
    }

    /** One database. */
    final class Part implements ProofListener {
        private final CellStream stream;
        private final NavigableMap<Long, CompletableFuture<Void>> unproved = new TreeMap<>();
        private CompletableFuture<Void> lastProof = CompletableFuture.completedFuture(null);
        private Database database;
        private long txid;

        Part(CellKey key) throws IOException {
            stream = storage.open(key, epoch, this);
            try {
                PageSource source = stream.restore();
                txid = source.position().txid();
                database = Database.read(source);
            } catch (IOException | RuntimeException e) {
                stream.close();
                throw e;
            }
        }

        Contents contents() {
            return Contents.of(database);
        }

        void commit(Contents next, int pageCount, RandomGenerator random) throws IOException {
            Database.Edit edit = next.writeTo(database, pageCount, random);
            lastProof = new CompletableFuture<>();
            unproved.put(++txid, lastProof);
            stream.append(edit, next.alarmMillis());
            database = edit.after();
        }

        @Override
        public void proved(long through) {
            while (!unproved.isEmpty() && unproved.firstKey() <= through) {
                unproved.pollFirstEntry().getValue().complete(null);
            }
        }

        @Override
        public void failed(Exception cause) {
            ended.completeExceptionally(cause);
        }
    }
}
