package dev.cellj.d1;

import static dev.cellj.harness.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cellj.api.Body;
import dev.cellj.api.ErrorCode;
import dev.cellj.api.Request;
import dev.cellj.harness.Bytes;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DumpTest extends D1Fixture {
    @Test
    void everyValueLoadsBackUnchanged() {
        db.exec("""
                CREATE TABLE t (v);
                INSERT INTO t VALUES (9e999), (-9e999), (CAST(x'ff00fe' AS TEXT)), (NULL), (x''), (''), (1.0), ('1'), (CAST(x'c0' AS TEXT));
                DELETE FROM t WHERE v IS '1'""");
        SplittableRandom random = new SplittableRandom(1);
        Stream<Object> awkward = Stream.of(
                Long.MIN_VALUE,
                Long.MAX_VALUE,
                (1L << 53) + 1,
                -0.0,
                Double.MIN_VALUE,
                Double.MAX_VALUE,
                0.1,
                "it's;\n-- /*",
                "a\r\nb\r",
                "\0",
                "\uFEFF\uFFFD😀",
                "'".repeat(1_100_000),
                "\r".repeat(2_100_000),
                Bytes.random(2_100_000));
        Stream<Double> reals = random.longs(5000).mapToObj(Double::longBitsToDouble);
        db.batch(Stream.concat(awkward, reals)
                .map(value -> db.prepare("INSERT INTO t VALUES (?)").bind(value))
                .toList());

        copy();

        assertSame("SELECT rowid, typeof(v), CASE typeof(v) WHEN 'text' THEN CAST(v AS BLOB) ELSE v END FROM t");
    }

    @Test
    void everyKindOfTableLoadsBack() {
        db.exec("""
                CREATE TABLE "child ""x""\" (id INTEGER PRIMARY KEY AUTOINCREMENT, parent REFERENCES parent, twice AS (id * 2) STORED);
                CREATE TABLE parent (name TEXT PRIMARY KEY, rowid);
                CREATE TABLE pair (a, b, PRIMARY KEY (b, a)) WITHOUT ROWID;
                CREATE TABLE log (t);
                CREATE TRIGGER logged AFTER INSERT ON parent BEGIN INSERT INTO log VALUES (new.name); END;
                CREATE INDEX by_a ON pair (a);
                CREATE VIEW names AS SELECT name FROM parent;
                CREATE VIRTUAL TABLE notes USING fts5(body);
                CREATE VIRTUAL TABLE found USING fts5(t, content='log');
                CREATE VIRTUAL TABLE words USING fts5vocab(notes, 'row');
                INSERT INTO parent (_rowid_, name, rowid) VALUES (7, 'pear tree', 3);
                INSERT INTO "child ""x""\" (id, parent) VALUES (1, 'pear tree'), (8, NULL);
                DELETE FROM "child ""x""\" WHERE id = 8;
                INSERT INTO pair VALUES (1, 2), (2, 1);
                INSERT INTO notes (rowid, body) VALUES (4, 'ripe pears');
                INSERT INTO notes (notes, rank) VALUES ('automerge', 8);
                INSERT INTO found (found) VALUES ('rebuild');
                ANALYZE""");

        copy();

        Stream.of(
                        "SELECT type, name, sql FROM sqlite_schema WHERE name NOT LIKE 'sqlite_stat%' ORDER BY name",
                        "SELECT * FROM \"child \"\"x\"\"\"",
                        "SELECT _rowid_, * FROM parent",
                        "SELECT * FROM pair",
                        "SELECT * FROM log",
                        "SELECT * FROM sqlite_sequence",
                        "SELECT rowid FROM notes('pears')",
                        "SELECT t FROM found('tree')",
                        "SELECT * FROM words",
                        "SELECT * FROM notes_config")
                .forEach(this::assertSame);
    }

    @Test
    void anIndexThatSqlCannotMakeAgainIsRefused() {
        db.exec("CREATE VIRTUAL TABLE notes USING fts5(body, content='')");

        assertFails(ErrorCode.UNSUPPORTED, this::copy, "notes keeps no content");
    }

    private void copy() {
        Body dump = service.fetch(Request.get(D1Service.url("db"))).body();
        assertThat(service.fetch(Request.post(D1Service.url("other") + "&file=dump.sql", dump))
                        .body()
                        .json(Totals.class)
                        .statements())
                .isPositive();
    }

    private void assertSame(String query) {
        Object[][] original =
                db.prepare(query).raw().stream().map(List::toArray).toArray(Object[][]::new);
        Object[][] loaded =
                other.prepare(query).raw().stream().map(List::toArray).toArray(Object[][]::new);
        assertThat(original).as(query).isNotEmpty().hasSameDimensionsAs(loaded);
        assertThat(IntStream.range(0, original.length)
                        .filter(i -> !Arrays.deepEquals(original[i], loaded[i]))
                        .mapToObj(i -> "%.200s".formatted(Arrays.deepToString(original[i]))))
                .as(query)
                .isEmpty();
    }
}
