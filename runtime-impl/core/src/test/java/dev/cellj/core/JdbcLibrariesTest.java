package dev.cellj.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.jooq.impl.DSL.field;
import static org.jooq.impl.DSL.table;

import dev.cellj.api.jdbc.CellDataSource;
import java.math.BigDecimal;
import java.sql.SQLIntegrityConstraintViolationException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.mapper.reflect.ConstructorMapper;
import org.jdbi.v3.core.statement.UnableToExecuteStatementException;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.SQLDialect;
import org.jooq.Table;
import org.jooq.exception.IntegrityConstraintViolationException;
import org.jooq.impl.DSL;
import org.jooq.impl.SQLDataType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class JdbcLibrariesTest extends OnNode {
    private static final Table<?> ITEM = table("item");
    private static final Field<Long> ID = field("id", SQLDataType.BIGINT);
    private static final Field<String> NAME = field("name", SQLDataType.VARCHAR);

    @Test
    void jooqWritesAndReads() {
        inCell(source -> {
            DSLContext db = DSL.using(source, SQLDialect.SQLITE);
            assertThat(db.insertInto(ITEM, NAME).values("a").returningResult(ID).fetchOne(ID))
                    .isEqualTo(1);
            assertThat(db.batch(db.insertInto(ITEM, NAME).values((String) null))
                            .bind("b")
                            .bind("c")
                            .execute())
                    .containsExactly(1, 1);
            assertThat(db.batch(db.deleteFrom(ITEM).where(NAME.eq("c"))).execute())
                    .containsExactly(1);
            assertThat(db.update(ITEM).set(NAME, DSL.upper(NAME)).execute()).isEqualTo(2);
            assertThat(db.select(ID, NAME).from(ITEM).orderBy(ID).fetchInto(Item.class))
                    .containsExactly(new Item(1, "A"), new Item(2, "B"));
            assertThat(db.resultQuery("SELECT * FROM item ORDER BY id")
                            .maxRows(1)
                            .fetchMaps())
                    .containsExactly(Map.of("id", 1L, "name", "A"));
            db.connection(
                    connection -> assertThat(DSL.using(connection).family()).isEqualTo(SQLDialect.SQLITE));
        });
    }

    @Test
    void jooqNestsTransactions() {
        inCell(source -> {
            DSLContext db = DSL.using(source, SQLDialect.SQLITE);
            db.transaction(outer -> {
                outer.dsl().insertInto(ITEM, NAME).values("kept").execute();
                assertThatExceptionOfType(IntegrityConstraintViolationException.class)
                        .isThrownBy(() -> outer.dsl().transaction(inner -> {
                            inner.dsl().insertInto(ITEM, NAME).values("undone").execute();
                            inner.dsl().insertInto(ITEM, NAME).values("kept").execute();
                        }));
            });
            assertThat(db.select(NAME).from(ITEM).fetch(NAME)).containsExactly("kept");
        });
    }

    @Test
    void jdbiWritesAndReads() {
        inCell(source -> Jdbi.create(source).useHandle(db -> {
            String insert = "INSERT INTO item (name) VALUES (:name)";
            assertThat(db.createUpdate(insert)
                            .bind("name", "a")
                            .executeAndReturnGeneratedKeys()
                            .mapTo(long.class)
                            .one())
                    .isEqualTo(1);
            assertThat(db.prepareBatch(insert)
                            .bind("name", "b")
                            .add()
                            .bind("name", (String) null)
                            .add()
                            .executePreparedBatch("id")
                            .mapTo(int.class)
                            .list())
                    .containsExactly(2, 3);
            assertThat(db.createScript("DELETE FROM item WHERE id = 2; UPDATE item SET name = upper(name);")
                            .execute())
                    .containsExactly(1, 2);
            assertThat(db.select("SELECT * FROM item ORDER BY id")
                            .map(ConstructorMapper.of(Item.class))
                            .list())
                    .containsExactly(new Item(1, "A"), new Item(3, null));
            assertThat(db.select("SELECT * FROM item WHERE id = ?", 1)
                            .mapToMap()
                            .one())
                    .isEqualTo(Map.of("id", 1L, "name", "A"));
        }));
    }

    @Test
    void jdbiRollsBack() {
        inCell(source -> {
            Jdbi jdbi = Jdbi.create(source);
            jdbi.useTransaction(db -> {
                db.execute("INSERT INTO item (name) VALUES ('kept')");
                db.savepoint("s").execute("DELETE FROM item");
                db.rollbackToSavepoint("s");
            });
            assertThatExceptionOfType(UnableToExecuteStatementException.class)
                    .isThrownBy(() -> jdbi.useTransaction(db -> {
                        db.execute("INSERT INTO item (name) VALUES ('undone')");
                        db.execute("INSERT INTO item (name) VALUES ('kept')");
                    }))
                    .withCauseInstanceOf(SQLIntegrityConstraintViolationException.class);
            jdbi.useHandle(db -> assertThat(db.select("SELECT name FROM item")
                            .mapTo(String.class)
                            .list())
                    .containsExactly("kept"));
        });
    }

    @ParameterizedTest
    @MethodSource("values")
    void jooqGetsBackWhatItBound(Object value) {
        inCell(source -> assertThat(DSL.using(source, SQLDialect.SQLITE).fetchValue(DSL.val(value)))
                .isEqualTo(value));
    }

    @ParameterizedTest
    @MethodSource("values")
    void jdbiGetsBackWhatItBound(Object value) {
        inCell(source -> Jdbi.create(source).useHandle(db -> {
            Object read = db.select("SELECT ?", value).mapTo(value.getClass()).one();
            assertThat(read).isEqualTo(value);
        }));
    }

    static List<Object> values() {
        return List.of(
                true,
                (short) 1,
                2,
                Long.MAX_VALUE,
                0.1f,
                0.1,
                "é",
                new byte[] {0, -1},
                new BigDecimal("1.25"),
                new UUID(1, 2),
                Instant.ofEpochMilli(1_700_000_000_123L),
                LocalDate.of(2024, 2, 29),
                LocalTime.of(1, 2, 3),
                LocalDateTime.of(2024, 2, 29, 1, 2, 3),
                OffsetDateTime.parse("2024-02-29T01:02:03Z"));
    }

    private void inCell(Consumer<DataSource> work) {
        node.ask("a", cell -> {
            cell.sql.exec("CREATE TABLE item (id INTEGER PRIMARY KEY, name TEXT UNIQUE)");
            work.accept(CellDataSource.of(cell.storage));
            return true;
        });
    }

    public record Item(long id, String name) {}
}
