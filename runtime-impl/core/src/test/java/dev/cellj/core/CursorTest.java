package dev.cellj.core;

import static dev.cellj.core.TestNode.failureOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cellj.api.Body;
import dev.cellj.api.Cursor;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.Request;
import dev.cellj.api.Response;
import dev.cellj.api.Row;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class CursorTest extends OnNode {
    private static final String FILL = """
            CREATE TABLE t AS WITH RECURSIVE r(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM r WHERE i < 5000)
            SELECT i FROM r""";

    record Everything(
            long userId,
            boolean active,
            Instant seen,
            DayOfWeek day,
            UUID token,
            BigDecimal price,
            LocalDate born,
            Optional<String> nickname,
            String note) {}

    @Test
    void aRecordGoesInAsArgumentsAndComesBackAsARow() {
        Everything given = new Everything(
                (1L << 53) + 1,
                true,
                Instant.ofEpochMilli(1234),
                DayOfWeek.MONDAY,
                new UUID(1, 2),
                new BigDecimal("1.50"),
                LocalDate.of(2000, 2, 29),
                Optional.empty(),
                null);
        Everything read = node.ask(
                "a",
                cell -> cell.sql
                        .exec(
                                "SELECT ? user_id, ? ACTIVE, ? seen, ? day, ? token, ? price, ? born, ? nickname, ? note, 1 extra",
                                given.userId(),
                                given.active(),
                                given.seen(),
                                given.day(),
                                given.token(),
                                given.price(),
                                given.born(),
                                given.nickname(),
                                given.note())
                        .one(Everything.class));
        assertThat(read).isEqualTo(given);
    }

    @Test
    void aGetterIsExactOrThrows() {
        Row row = node.ask(
                "a",
                cell -> cell.sql
                        .exec("SELECT NULL absent, 1.5 half, 2.0 whole, 9007199254740993 big, 'x' word")
                        .one());
        assertThat(row.getLong("whole")).isEqualTo(2);
        assertThat(row.isNull(0)).isTrue();
        assertThatThrownBy(() -> row.getLong("absent")).hasMessageContaining("absent is NULL");
        assertThatThrownBy(() -> row.getLong("half")).hasMessageContaining("1.5");
        assertThatThrownBy(() -> row.getInt("big")).hasMessageContaining("big");
        assertThatThrownBy(() -> row.getDouble("big")).hasMessageContaining("big");
        assertThatThrownBy(() -> row.getLong("word")).hasMessageContaining("word");
        assertThatThrownBy(() -> row.getLong("typo")).hasMessageContaining("[absent, half, whole, big, word]");
    }

    @Test
    void ofDuplicateNamesTheLastCountsButPositionsKeepAll() {
        Row row = node.ask("a", cell -> cell.sql.exec("SELECT 1 x, 2 x").one());
        assertThat(row.getLong("x")).isEqualTo(2);
        assertThat(row.values()).containsExactly(1L, 2L);
    }

    @Test
    void oneNeedsExactlyOneRow() {
        node.tell("a", cell -> {
            assertThatThrownBy(() -> cell.sql.exec("SELECT 1 WHERE 0").one()).hasMessageContaining("none");
            assertThatThrownBy(() -> cell.sql.exec("VALUES (1), (2)").one()).hasMessageContaining("more");
        });
    }

    @Test
    void badSqlIsCatchableAndHarmsNothing() {
        node.tell("a", cell -> {
            cell.storage.put("n", 1);
            assertThatThrownBy(() -> cell.sql.exec("SELEC 1")).hasMessageContaining("SELEC");
            assertThat(failureOf(() -> cell.sql.exec("SELECT ?", new Object()))).isEqualTo(ErrorCode.UNSTORABLE_VALUE);
            assertThat(cell.sql.exec("SELECT ?", (Object[]) null).one().isNull(0))
                    .isTrue();
        });
        assertThat(number("a", "n")).isEqualTo(1);
    }

    @Test
    void aCursorStaysUsableAcrossAWaitAndACommit() {
        node.tell("a", cell -> {
            cell.sql.exec(FILL);
            Cursor rows = cell.sql.exec("SELECT i FROM t");
            assertThat(rows.iterator().next().getLong(0)).isEqualTo(1);
            cell.ctx.outsideTurn(() -> {});
            assertThat(rows.toList()).hasSize(4999);
        });
    }

    @Test
    void anAbandonedCursorEndsWithItsEvent() {
        node.tell("a", cell -> {
            cell.sql.exec(FILL);
            assertThat(cell.sql.exec("SELECT i FROM t").iterator().hasNext()).isTrue();
        });
        node.tell("a", cell -> cell.sql.exec("DROP TABLE t"));
    }

    @Test
    void aStreamedBodyCanReadItsHandlersCursor() {
        Response response = Puppet.fetch(node.env(), "a", Request.get("/"), cell -> {
            cell.sql.exec(FILL);
            Cursor rows = cell.sql.exec("SELECT i FROM t");
            return Response.of(Body.streaming(out -> {
                for (Row row : rows) {
                    out.write((row.getLong(0) + "\n").getBytes(UTF_8));
                }
            }));
        });
        assertThat(response.body().text().lines()).hasSize(5000).endsWith("5000");
    }

    @Test
    void firstGivesTheNextRowAndDropsTheRest() {
        node.tell("a", cell -> {
            cell.sql.exec(FILL);
            assertThat(cell.sql.exec("SELECT i FROM t WHERE i < 0").first()).isEmpty();
            Cursor cursor = cell.sql.exec("SELECT i FROM t");
            assertThat(cursor.iterator().next().getLong(0)).isOne();
            assertThat(cursor.first().map(row -> row.getLong(0))).contains(2L);
            // An unfinished read would refuse this.
            cell.sql.exec("DROP TABLE t");
        });
    }
}
