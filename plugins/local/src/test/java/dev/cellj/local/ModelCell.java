package dev.cellj.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.cellj.api.CellJException;
import dev.cellj.api.ErrorCode;
import dev.cellj.fixtures.storage.Database;
import dev.cellj.fixtures.storage.OpenCell;
import dev.cellj.spi.CellKey;
import dev.cellj.spi.storage.CellStream;
import dev.cellj.spi.storage.Durability;
import dev.cellj.spi.storage.StoredCell;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/** A cell of a {@link CrashRun}, with all that storage has promised about it, which is checked whenever it opens. */
final class ModelCell {
    private final CellKey key;
    private final Random random;

    /** By TXID, every state that the cell may be in. */
    private final List<State> history =
            new ArrayList<>(List.of(new State(Database.EMPTY, CellStream.NEVER, Optional.empty())));

    private final Map<String, Database> bookmarks = new HashMap<>();
    private final List<String> deletedBookmarks = new ArrayList<>();
    private boolean maybeDeleted;
    private OpenCell stream;

    /** Its proofs may still arrive after it is closed. */
    private OpenCell lastStream;

    ModelCell(CellKey key, Random random) {
        this.key = key;
        this.random = random;
    }

    void commit(Durability node) throws IOException {
        append(node);
        stream.awaitProof();
    }

    void append(Durability node) throws IOException {
        open(node);
        int pages = stream.database().pages().size();
        int pageCount = pages == 0 || random.nextInt(4) == 0 ? 1 + random.nextInt(20) : pages;
        Database.Edit edit = stream.database().resize(pageCount, random);
        long wake = random.nextBoolean()
                ? history.getLast().wake
                : random.nextBoolean() ? CellStream.NEVER : random.nextInt(3);
        Optional<String> name = history.getLast().name;
        if (random.nextInt(8) == 0) {
            name = Optional.of("name " + random.nextInt());
            stream.stream().label(name.get());
        }
        history.add(new State(edit.after(), wake, name));
        stream.wakeAt(wake);
        stream.append(edit);
    }

    void bookmark(Durability node) throws IOException {
        open(node);
        stream.awaitProof();
        bookmarks.put(stream.stream().bookmark(), stream.database());
    }

    void delete(Durability node) throws IOException {
        open(node);
        close();
        maybeDeleted = true;
        node.storage().delete(key);
        forget();
    }

    void close() {
        if (stream != null) {
            stream.close();
            stream = null;
        }
    }

    private void forget() {
        history.subList(1, history.size()).clear();
        deletedBookmarks.addAll(bookmarks.keySet());
        bookmarks.clear();
        lastStream = null;
    }

    private void open(Durability node) throws IOException {
        if (stream != null) {
            return;
        }
        stream = OpenCell.of(node, key.value());
        if (maybeDeleted && stream.txid() == 0) {
            // A cell with no commit may have kept its bookmarks or not.
            bookmarks.values().removeIf(Database.EMPTY::equals);
            forget();
        }
        maybeDeleted = false;
        long proved = lastStream == null ? 0 : lastStream.provedTxid();
        assertThat(stream.txid()).as("the TXID of %s", key).isBetween(proved, history.size() - 1L);
        history.subList((int) stream.txid() + 1, history.size()).clear();
        lastStream = stream;
        check(node, history.getLast());
    }

    private void check(Durability node, State expected) throws IOException {
        assertThat(stream.database()).isEqualTo(expected.database);
        Map<CellKey, Long> wakes = new HashMap<>();
        node.storage().forEachWake(wakes::put);
        assertThat(wakes.getOrDefault(key, CellStream.NEVER))
                .as("the wake time of %s", key)
                .isEqualTo(expected.wake);
        assertThat(node.storage().list(key.value(), "", 1))
                .as("the listing of %s", key)
                .isEqualTo(stream.txid() == 0 ? List.of() : List.of(new StoredCell(key, expected.name)));
        for (Map.Entry<String, Database> bookmark : bookmarks.entrySet()) {
            assertThat(stream.at(bookmark.getKey())).isEqualTo(bookmark.getValue());
        }
        for (String bookmark : deletedBookmarks) {
            try {
                fail("A deleted bookmark gives " + stream.at(bookmark));
            } catch (CellJException e) {
                assertThat(e.code()).isEqualTo(ErrorCode.NO_SUCH_HISTORY);
            }
        }
    }

    private record State(Database database, long wake, Optional<String> name) {}
}
