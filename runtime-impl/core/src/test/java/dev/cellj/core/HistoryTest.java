package dev.cellj.core;

import static dev.cellj.core.TestNode.failureOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.api.CellNamespace;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class HistoryTest extends OnNode {
    @Test
    void aBookmarkRestoresExactlyItsStateAndTheRestoreCanBeUndone() {
        set(1);
        String atTwo = node.ask("a", cell -> {
            cell.storage.put("n", 2);
            String bookmark = cell.storage.getCurrentBookmark();
            cell.storage.put("n", 3);
            cell.sql.exec("CREATE TABLE later (x)");
            return bookmark;
        });
        String undo = node.ask("a", cell -> cell.storage.onNextSessionRestoreBookmark(atTwo));
        set(4);
        assertThat(number("a", "n")).isEqualTo(4);
        node = node.crash();
        assertThat(number("a", "n")).isEqualTo(2);
        assertThat(failureOf(node.start("a", cell -> cell.sql.exec("SELECT * FROM later"))))
                .isEqualTo(ErrorCode.REMOTE_ERROR);

        set(5);
        node = node.restart();
        assertThat(number("a", "n")).isEqualTo(5);
        String redo = node.admin().restore(node.keyOf("a"), undo);
        assertThat(number("a", "n")).isEqualTo(4);
        node.evict("a");
        assertThat(number("a", "n")).isEqualTo(4);
        node.admin().restore(node.keyOf("a"), redo);
        assertThat(number("a", "n")).isEqualTo(5);
    }

    @Test
    void aTimeFindsTheStateOfThatTimeAndBookmarksSortByIt() {
        set(1);
        node.time.advance(Duration.ofHours(1));
        Instant between = node.time.clock().instant();
        node = node.restart();
        node.time.advance(Duration.ofHours(1));
        set(2);
        List<String> bookmarks = node.ask(
                "a", cell -> List.of(cell.storage.getBookmarkForTime(between), cell.storage.getCurrentBookmark()));
        assertThat(bookmarks).isSorted().doesNotHaveDuplicates();
        node.admin().restore(node.keyOf("a"), bookmarks.getFirst());
        assertThat(number("a", "n")).isEqualTo(1);
    }

    @Test
    void whatHistoryLacksIsRefusedAndChangesNothing() {
        Instant before = node.time.clock().instant().minusSeconds(1);
        set(1);
        node.tell("a", cell -> {
            assertThat(failureOf(() -> cell.storage.getBookmarkForTime(before))).isEqualTo(ErrorCode.NO_SUCH_HISTORY);
            assertThat(failureOf(() -> cell.storage.onNextSessionRestoreBookmark("nonsense")))
                    .isEqualTo(ErrorCode.NO_SUCH_HISTORY);
        });
        node.evict("a");
        assertThat(number("a", "n")).isEqualTo(1);
    }

    @Test
    void deleteAllKeepsAPendingRestoreAndItsUndo() {
        set(1);
        String atOne = node.ask("a", cell -> cell.storage.getCurrentBookmark());
        String undo = node.ask("a", cell -> cell.storage.onNextSessionRestoreBookmark(atOne));
        node.tell("a", cell -> cell.storage.deleteAll());
        set(2);
        node.evict("a");
        assertThat(number("a", "n")).isEqualTo(1);
        node.tell("a", cell -> cell.storage.deleteAll());
        node.admin().restore(node.keyOf("a"), undo);
        assertThat(number("a", "n")).isEqualTo(2);
    }

    @Test
    void anAlarmThatFallsDueDuringADeletionDoesNotBringTheCellBack() {
        node.tell("a", cell -> cell.storage.setAlarm(cell.ctx.clock().instant().plusSeconds(1)));
        node.disk.holdSyncs(_ -> true);
        var deletion = TestNode.inBackground(() -> {
            puppets().delete(node.idOf("a"));
            return true;
        });
        node.disk.awaitHeldSync();
        int constructed = Puppet.constructed.get();
        node.time.advance(Duration.ofSeconds(1));
        node.disk.releaseSyncs();
        deletion.join();
        node.time.advance(Duration.ofMinutes(5));
        number("another cell", "n");
        assertThat(Puppet.constructed).hasValue(constructed + 1);
    }

    @Test
    void aRestoreBringsBackTheAlarm() {
        CompletableFuture<Boolean> rang = new CompletableFuture<>();
        Puppet.onAlarm = (_, _) -> rang.complete(true);
        String armed = node.ask("a", cell -> {
            cell.storage.setAlarm(cell.ctx.clock().instant().plusSeconds(60));
            String bookmark = cell.storage.getCurrentBookmark();
            cell.storage.deleteAlarm();
            return bookmark;
        });
        node.admin().restore(node.keyOf("a"), armed);
        node.time.advance(Duration.ofSeconds(60));
        assertThat(rang.join()).isTrue();
    }

    @Test
    void lookingACellUpDoesNotCreateIt() {
        int constructed = Puppet.constructed.get();
        assertThat(puppets().find("a")).isEmpty();
        assertThat(Puppet.constructed).hasValue(constructed);
        set(1);
        assertThat(puppets().find("a")).contains(puppets().getByName("a"));
    }

    @Test
    void deletingACellLeavesNothingOfIt() throws IOException {
        Peer peer =
                new Peer(Puppet.fetch(node.env(), "a", Request.get("/").withHeader("Upgrade", "websocket"), cell -> {
                    cell.storage.setAlarm(cell.ctx.clock().instant().plusSeconds(60));
                    Puppet.ask(cell.ctx.facets().get("x", Strings.class, Puppet.class), (Puppet.Errand)
                            x -> x.storage.put("n", 1));
                    return Response.upgrade(cell.ctx.acceptWebSocket(cell.request));
                }));
        String bookmark = node.ask("a", cell -> cell.storage.getCurrentBookmark());
        puppets().delete(node.idOf("a"));
        int constructed = Puppet.constructed.get();
        assertThat(peer.hear()).isEqualTo("close 1000 The cell was deleted");
        peer.end.ended(1000, "", true, null);
        node = node.crash();
        node.time.advance(Duration.ofSeconds(60));
        assertThat(puppets().exists(node.idOf("a"))).isFalse();
        assertThat(node.disk.stat("cells/" + node.keyOf("a"))).isEmpty();
        assertThat(Puppet.constructed).hasValue(constructed);
        set(7);
        node.tell(
                "a",
                cell -> assertThat(failureOf(() -> cell.storage.onNextSessionRestoreBookmark(bookmark)))
                        .isEqualTo(ErrorCode.NO_SUCH_HISTORY));
    }

    @Test
    void anOperatorUsesACellsStorageWithoutRunningItsCode() throws IOException {
        set(1);
        node = node.restart();
        int constructed = Puppet.constructed.get();
        assertThat(node.admin().list("Puppet:", "", 10))
                .singleElement()
                .matches(cell -> cell.name().orElseThrow().equals("a"));
        node.admin().use(node.keyOf("a"), storage -> {
            storage.put("n", storage.get("n", Long.class).orElseThrow() + 1);
            return true;
        });
        assertThat(Puppet.constructed).hasValue(constructed);
        assertThat(number("a", "n")).isEqualTo(2);
    }

    private CellNamespace<Strings> puppets() {
        return node.env().cells("PUPPET", Strings.class);
    }

    private void set(long value) {
        node.tell("a", cell -> cell.storage.put("n", value));
    }
}
