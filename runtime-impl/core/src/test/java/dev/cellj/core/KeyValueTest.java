package dev.cellj.core;

import static dev.cellj.core.TestNode.failureOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.cellj.api.ErrorCode;
import dev.cellj.api.ListOptions;
import dev.cellj.api.TypeOf;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class KeyValueTest extends OnNode {
    private static final ListOptions ALL = ListOptions.all();

    record Order(String item, int count) {}

    @Test
    void valuesAreCopiedInAndOutAndSurviveACrash() {
        TypeOf<List<Order>> orders = new TypeOf<>() {};
        node.tell("a", cell -> {
            List<Order> mine = new ArrayList<>(List.of(new Order("tea", 2)));
            cell.storage.put("", mine);
            mine.clear();
        });
        node = node.crash();
        node.tell("a", cell -> assertThat(cell.storage.get("", orders)).contains(List.of(new Order("tea", 2))));
    }

    @Test
    void aStoredNullIsNotAnAbsentKey() {
        node.tell("a", cell -> {
            assertThat(cell.storage.contains("k")).isFalse();
            cell.storage.put("k", null);
            assertThat(cell.storage.contains("k")).isTrue();
            assertThat(cell.storage.get("k", String.class)).isEmpty();
            assertThat(cell.storage.get(List.of("k", "absent"), String.class)).containsOnlyKeys("k");
        });
    }

    @Test
    void keysSortByTheirUtf8Bytes() {
        // In UTF-16 the emoji would come before U+FF5E.
        List<String> sorted = List.of("", "a", "a\0b", "é", "\uFF5E", "😀");
        node.tell("a", cell -> {
            sorted.reversed().forEach(key -> cell.storage.put(key, 1));
            assertThat(keys(cell, ALL)).isEqualTo(sorted);
            assertThat(cell.storage.get(sorted.reversed(), Long.class).keySet()).containsExactlyElementsOf(sorted);
        });
    }

    @Test
    void listKeepsItsBoundsInBothDirections() {
        node.tell("a", cell -> {
            assertThat(keys(cell, ALL)).isEmpty();
            List.of("a", "b", "b%", "b1", "b2", "b\uD7FF", "b\uDBFF\uDFFFx", "c")
                    .forEach(key -> cell.storage.put(key, 1));
            assertThat(keys(cell, ALL.prefix("b%"))).containsExactly("b%");
            assertThat(keys(cell, ALL.prefix("b\uD7FF"))).containsExactly("b\uD7FF");
            assertThat(keys(cell, ALL.prefix("b\uDBFF\uDFFF"))).containsExactly("b\uDBFF\uDFFFx");
            assertThat(keys(cell, ALL.prefix("b").start("a").limit(2))).containsExactly("b", "b%");
            assertThat(keys(cell, ALL.prefix("b").startAfter("b").end("b2"))).containsExactly("b%", "b1");
            assertThat(keys(cell, ALL.start("b1").end("b\uD7FF").reverse())).containsExactly("b2", "b1");
            assertThat(keys(cell, ALL.end("b1").reverse().limit(2))).containsExactly("b%", "b");
            assertThat(keys(cell, ALL.prefix("a").end("z"))).containsExactly("a");
        });
    }

    @Test
    void badListOptionsAreArgumentErrors() {
        assertThatIllegalArgumentException().isThrownBy(() -> ALL.limit(-1));
        assertThatIllegalArgumentException().isThrownBy(() -> ALL.limit(0));
        assertThatIllegalArgumentException().isThrownBy(() -> ALL.start("a").startAfter("a"));
    }

    @Test
    void deletesSayWhatExisted() {
        node.tell("a", cell -> {
            assertThat(cell.storage.delete("a")).isFalse();
            cell.storage.put(Map.of("a", 1, "b", 2, "c", 3));
            assertThat(cell.storage.delete("a")).isTrue();
            assertThat(cell.storage.delete(List.of("a", "b", "b", "c"))).isEqualTo(2);
        });
    }

    @Test
    void aBatchWithAnUnstorableValueWritesNothing() {
        Map<String, Object> batch = new LinkedHashMap<>();
        batch.put("good", 1);
        batch.put("bad", new Thread(() -> {}));
        node.tell("a", cell -> {
            assertThat(failureOf(() -> cell.storage.put(batch))).isEqualTo(ErrorCode.UNSTORABLE_VALUE);
            assertThat(keys(cell, ALL)).isEmpty();
            cell.storage.put("good", 1);
            assertThat(keys(cell, ALL)).containsExactly("good");
        });
    }

    @Test
    void aKeyWithHalfASurrogatePairIsRefused() {
        node.tell("a", cell -> assertThatIllegalArgumentException().isThrownBy(() -> cell.storage.put("\uD800", 1)));
    }

    @Test
    void anEntryMayReachItsLimitButNotPassIt() {
        int encodingAndKeyBytes = 9 + 5 + 1;
        node.tell("a", cell -> {
            cell.storage.put("k", new byte[2_200_000 - encodingAndKeyBytes]);
            assertThat(failureOf(() -> cell.storage.put("k", new byte[2_200_001 - encodingAndKeyBytes])))
                    .isEqualTo(ErrorCode.LIMIT_EXCEEDED);
            assertThat(cell.storage.get("k", byte[].class).orElseThrow()).hasSize(2_200_000 - encodingAndKeyBytes);
        });
    }

    @Test
    void deleteAllRemovesKeysAndTables() {
        node.tell("a", cell -> {
            cell.storage.put("k", 1);
            cell.sql.exec("CREATE TABLE t (x); CREATE VIEW v AS SELECT * FROM t");
            cell.storage.deleteAll();
            assertThat(keys(cell, ALL)).isEmpty();
            assertThat(cell.sql.exec("SELECT name FROM sqlite_schema").toList()).isEmpty();
            cell.storage.put("n", 2);
        });
        assertThat(number("a", "n")).isEqualTo(2);
    }

    @Test
    void aWorkersSqlCannotReachTheKeys() {
        node.tell("a", cell -> {
            cell.storage.put("k", 1);
            assertThat(failureOf(() -> cell.sql.exec("SELECT value FROM _cf_cellj_kv WHERE key = ?", "k")))
                    .isEqualTo(ErrorCode.SQL_NOT_AUTHORIZED);
        });
    }

    private static List<String> keys(Puppet cell, ListOptions options) {
        return List.copyOf(cell.storage.list(options, Long.class).keySet());
    }
}
