package dev.cellj.sqlite;

import static dev.cellj.api.ErrorCode.LIMIT_EXCEEDED;
import static dev.cellj.fixtures.sql.SqlCell.drain;
import static dev.cellj.fixtures.sql.SqlCell.series;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cellj.fixtures.sql.SqlCell;
import dev.cellj.spi.sql.DatabaseLostException;
import dev.cellj.spi.sql.SqlResult;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class LimitsTest {
    @TempDir
    Path folder;

    private SqlCell cell;

    @BeforeEach
    void open() {
        cell = Drivers.newCell(Drivers.start(folder, Map.of("SQL_MAX_DATABASE_BYTES", "1048576")));
        cell.exec("CREATE TABLE t(a)");
        cell.commit();
    }

    @AfterEach
    void close() {
        cell.close();
    }

    static Stream<Arguments> limits() {
        return Stream.of(
                limit("value", 2_200_000, n -> "SELECT zeroblob(" + n + ")"),
                limit("statement", 1_000_000, n -> "SELECT" + " ".repeat(n - 7) + "1"),
                limit("text", 32_000_000, n -> " ".repeat(n - 8) + "SELECT 1"),
                limit("columns", 500, n -> "SELECT 1" + ",1".repeat(n - 1)),
                limit("depth", 100, n -> "SELECT 1" + "+1".repeat(n - 1)),
                limit("terms", 50, n -> "SELECT 1" + " UNION SELECT 1".repeat(n - 1)),
                limit("arguments", 127, n -> "SELECT max(1" + ",1".repeat(n - 1) + ")"),
                limit("pattern", 500, n -> "SELECT 'a' LIKE '" + "a".repeat(n) + "'"),
                limit("triggers", 32, n -> """
                        PRAGMA recursive_triggers = ON; CREATE TRIGGER IF NOT EXISTS g AFTER INSERT ON t
                        BEGIN INSERT INTO t SELECT new.a - 1 WHERE new.a > 1; END;
                        INSERT INTO t VALUES (%d)""".formatted(n)));
    }

    private static Arguments limit(String name, int value, IntFunction<String> sql) {
        return Arguments.argumentSet(name, value, sql);
    }

    @ParameterizedTest
    @MethodSource("limits")
    void limitIsReachedButNotPassed(int value, IntFunction<String> sql) {
        drain(cell.exec(sql.apply(value)));
        cell.assertFails(LIMIT_EXCEEDED, sql.apply(value + 1)).hasMessageContaining("limit is " + value);
    }

    @Test
    void argumentsAreLimitedInNumberAndSize() {
        assertThat(cell.value("SELECT ?32766", new Object[32_766])).isNull();
        cell.assertFails(LIMIT_EXCEEDED, "SELECT ?32767", new Object[32_767]);
        assertThat(cell.value("SELECT length(?)", new byte[2_200_000])).isEqualTo(2_200_000L);
        cell.assertFails(LIMIT_EXCEEDED, "SELECT ?", "x".repeat(2_200_001));
    }

    @Test
    void compiledStatementsAreLimitedInSize() {
        assertThat(cell.value("SELECT 2 IN (1" + ",2".repeat(25_000) + ")")).isEqualTo(1L);
        cell.exec("INSERT INTO t VALUES (1)");
        cell.assertFails(LIMIT_EXCEEDED, "SELECT 2 IN (1" + ",2".repeat(250_000) + ")");
        assertThat(cell.commit()).isPositive();
    }

    @Test
    void deepNestingIsRefusedBeforeTheStackRunsOut() {
        cell.assertFails(LIMIT_EXCEEDED, "SELECT " + "(".repeat(5000) + "1" + ")".repeat(5000));
        StringBuilder chain = new StringBuilder("WITH c0 AS (SELECT 1 a)");
        for (int i = 1; i <= 20_000; i++) {
            chain.append(",c%d AS (SELECT a FROM c%d)".formatted(i, i - 1));
        }
        cell.assertFails(LIMIT_EXCEEDED, chain + " SELECT * FROM c20000");
    }

    @Test
    void writeThatReturnsTooMuchIsUndone() {
        String insert = "INSERT INTO t SELECT i FROM (%s) RETURNING zeroblob(1000000)";
        cell.close();
        cell = Drivers.newCell(Drivers.start(folder));
        cell.exec("CREATE TABLE t(a)");
        assertThat(drain(cell.exec(insert.formatted(series(33))))).hasSize(33);
        cell.assertFails(LIMIT_EXCEEDED, insert.formatted(series(34))).hasMessageContaining("Return less");
        cell.commit();
        assertThat(cell.value("SELECT count(*) FROM t")).isEqualTo(33L);
    }

    @Test
    void resultRowIsLimitedInSize() {
        assertThat(drain(cell.exec("SELECT 1" + ", zeroblob(1000000)".repeat(33))))
                .hasSize(1);
        cell.assertFails(LIMIT_EXCEEDED, "SELECT 1" + ", zeroblob(1000000)".repeat(34))
                .hasMessageContaining("Return less");
    }

    @Test
    void leastRecentlyUsedResultMakesRoom() {
        List<SqlResult> results =
                Stream.generate(() -> cell.exec(series(1000))).limit(64).toList();
        assertThat(results).allMatch(SqlResult::isOpen);
        for (int row = 0; row <= Rows.BATCH_ROWS; row++) {
            results.getFirst().next();
        }
        cell.exec(series(1000));
        assertThat(results.getFirst().isOpen()).isTrue();
        assertThatThrownBy(() -> drain(results.get(1))).hasMessageContaining("more than 64 were open");
    }

    @Test
    void fullDatabaseCanBeEmptied() {
        cell.exec("INSERT INTO t VALUES (zeroblob(1000000))");
        cell.commit();
        cell.assertFails(LIMIT_EXCEEDED, "INSERT INTO t VALUES (zeroblob(100000))")
                .hasMessageContaining("limit of 1048576 bytes");
        cell.exec("DELETE FROM t; INSERT INTO t VALUES (zeroblob(100000))");
        assertThat(cell.commit()).isPositive();
    }

    @Test
    void fullDatabaseThatCostsEarlierWritesIsLost() {
        assertThatThrownBy(() -> cell.exec("INSERT INTO t VALUES (1); INSERT INTO t VALUES (zeroblob(2000000))"))
                .isInstanceOf(DatabaseLostException.class)
                .hasMessageContaining("limit of 1048576 bytes");
    }

    @Test
    void sortsAreLimitedInTemporarySpace() {
        String sort = "SELECT i, randomblob(1000) FROM (%s) ORDER BY -i";
        assertThat(drain(cell.exec(sort.formatted(series(3000))))).hasSize(3000);
        cell.assertFails(LIMIT_EXCEEDED, sort.formatted(series(10_000))).hasMessageContaining("temporary space");
        assertThat(drain(cell.exec(sort.formatted(series(3000))))).hasSize(3000);
    }

    @Test
    void driversOwnFunctionsAreAllGone() {
        assertThat(drain(cell.execAsRuntime("SELECT DISTINCT name FROM pragma_function_list WHERE NOT builtin")))
                .extracting(row -> (String) row.getFirst())
                .filteredOn(name -> !name.startsWith("fts5"))
                .containsExactlyInAnyOrder(
                        "bm25", "highlight", "snippet", "match", "matchinfo", "offsets", "optimize", "cellj_lookaside");
    }
}
