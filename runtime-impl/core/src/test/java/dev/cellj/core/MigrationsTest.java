package dev.cellj.core;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.cellj.api.CellJException;
import dev.cellj.api.Sql;
import dev.cellj.api.Storage;
import dev.cellj.api.schema.Migrations;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MigrationsTest extends OnNode {
    private static final String ANCHOR_FILE = Anchor.class.getName().replace('.', '/') + ".class";
    private static final String FAMILY = """
            CREATE TABLE parent (id INTEGER PRIMARY KEY);
            CREATE TABLE child (parent REFERENCES parent ON DELETE CASCADE);
            INSERT INTO parent VALUES (1);
            INSERT INTO child VALUES (1);
            """;

    @TempDir
    Path resources;

    @BeforeEach
    void copyAnchor() throws IOException {
        Files.createDirectories(resources.resolve("db"));
        Files.createDirectories(resources.resolve(ANCHOR_FILE).getParent());
        try (InputStream code = Anchor.class.getResourceAsStream("/" + ANCHOR_FILE)) {
            Files.copy(code, resources.resolve(ANCHOR_FILE));
        }
    }

    @Test
    void filesRunOnceEachInNumericOrder() throws Exception {
        write("1_log.sql", "CREATE TABLE log (n)");
        write("README.md", "Not SQL.");
        for (int n = 2; n <= 11; n++) {
            write(n + "_row.SQL", "INSERT INTO log VALUES (" + n + "); -- the end");
            if (n % 9 == 2) {
                migrate();
            }
        }
        write("12_nothing.sql", "-- Nothing to do.");
        migrate();
        assertThat(query("SELECT group_concat(n) FROM log")).isEqualTo("2,3,4,5,6,7,8,9,10,11");
    }

    @Test
    void anUpToDateCellRunsOneRead() throws Exception {
        write("0001_family.sql", FAMILY);
        write("0002_more.sql", "CREATE TABLE more (n)");
        migrate();
        Migrations migrations = load(resources);
        List<Long> rowsRead = new ArrayList<>();
        node.ask("a", cell -> {
            Sql counted = proxy(Sql.class, (_, _, arguments) -> {
                assertThat((String) arguments[0]).startsWith("SELECT");
                var twin = cell.sql.exec((String) arguments[0]);
                twin.toList();
                rowsRead.add(twin.rowsRead());
                return cell.sql.exec((String) arguments[0]);
            });
            migrations.apply(proxy(Storage.class, (_, method, _) -> {
                assertThat(method.getName()).isEqualTo("sql");
                return counted;
            }));
            return true;
        });
        assertThat(rowsRead).containsExactly(1L);
    }

    @Test
    void aWindowsCheckoutIsTheSameMigration() throws Exception {
        write("0001_family.sql", "\uFEFF" + FAMILY.replace("\n", "\r\n"));
        migrate();
        write("0001_family.sql", FAMILY.strip());
        migrate();
        assertThat(query("SELECT count(*) FROM child")).isEqualTo("1");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aPlainJarIsListed(boolean directoryEntries) throws Exception {
        write("0001_family.sql", FAMILY);
        Path jar = resources.resolve("my app.jar");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
            if (directoryEntries) {
                out.putNextEntry(new ZipEntry("db/"));
            }
            for (String name : List.of(ANCHOR_FILE, "db/0001_family.sql")) {
                out.putNextEntry(new ZipEntry(name));
                Files.copy(resources.resolve(name), out);
            }
        }
        apply(load(jar));
        assertThat(query("SELECT count(*) FROM child")).isEqualTo("1");
    }

    @ParameterizedTest
    @CsvSource({
        "notes.txt, There is no .sql file in db/",
        "1_a.sql init.sql, init.sql has no number",
        "01_a.sql 1_b.sql, 01_a.sql and 1_b.sql have the same number",
        "1_a.sql 3_c.sql, 3_c.sql has no number 2 before it",
        "2_b.sql, 2_b.sql has no number 1 before it"
    })
    void aBadFolderIsRefused(String files, String message) {
        Stream.of(files.split(" ", -1)).forEach(file -> write(file, "SELECT 1"));
        assertRefused(message);
    }

    @Test
    void anotherEncodingIsRefused() throws IOException {
        Files.writeString(resources.resolve("db/1_a.sql"), FAMILY, UTF_16);
        assertRefused("db/1_a.sql is not UTF-8");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            CREATE TABLE more (n); INSERT INTO absent VALUES (1)                | no such table: absent
            PRAGMA defer_foreign_keys = ON; INSERT INTO child VALUES (2)        | A row of child refers to no row of parent
            BEGIN; CREATE TABLE more (n); COMMIT                                | transaction
            """)
    void aFailureNamesItsFileAndUndoesEveryPendingOne(String sql, String cause) {
        write("1_family.sql", FAMILY);
        write("2_bad.sql", sql);
        assertRefused("2_bad.sql failed", cause);
        assertThat(query("SELECT count(*) FROM sqlite_schema WHERE name NOT GLOB '_cf_*'"))
                .isEqualTo("0");
    }

    @Test
    void olderCodeAndChangedFilesAreRefused() throws Exception {
        write("1_family.sql", FAMILY);
        write("2_more.sql", "CREATE TABLE more (n)");
        migrate();

        write("1_family.sql", FAMILY + "CREATE TABLE late (n);");
        assertRefused("1_family.sql differs");
        write("1_family.sql", FAMILY);
        Files.delete(resources.resolve("db/2_more.sql"));
        assertRefused("newer than the code", "2_more.sql");
        write("0_early.sql", "SELECT 1");
        assertRefused("0_early.sql differs from the 1_family.sql");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "PRAGMA foreign_keys=OFF; DELETE FROM parent",
                "pragma /* ; */ main.\"Foreign_Keys\" (0); DELETE FROM parent",
                "CREATE TABLE next (id INTEGER PRIMARY KEY); DROP TABLE parent; ALTER TABLE next RENAME TO parent",
                "drop -- it's old\n table if exists main.[PARENT]",
                "ALTER TABLE parent RENAME TO \"o\"\"ld\"; DROP TABLE `o\"ld`"
            })
    void aRebuildThatWouldCascadeIsRefusedWithTheRemedy(String sql) throws Exception {
        write("1_family.sql", FAMILY);
        migrate();
        write("2_rebuild.sql", sql);
        assertRefused("2_rebuild.sql", "drop the old children");
        assertThat(query("SELECT count(*) FROM child")).isEqualTo("1");
    }

    @Test
    void theRemedyKeepsEveryRowAndTheConstraint() throws Exception {
        node.ask("a", cell -> {
            cell.storage.put("beside", "a reserved table");
            return true;
        });
        write("1_family.sql", FAMILY);
        write("2_rebuild.sql", """
                -- PRAGMA foreign_keys=OFF; DROP TABLE parent
                CREATE TABLE new_parent (id INTEGER PRIMARY KEY, note DEFAULT 'it''s no DROP TABLE parent');
                CREATE TABLE new_child (parent REFERENCES new_parent ON DELETE CASCADE);
                INSERT INTO new_parent (id) SELECT id FROM parent;
                INSERT INTO new_child SELECT * FROM child;
                DROP TABLE child;
                DROP TABLE parent;
                ALTER TABLE new_parent RENAME TO parent;
                ALTER TABLE new_child RENAME TO child;
                """);
        migrate();
        assertThat(query("SELECT count(*) FROM child")).isEqualTo("1");
        assertThat(query("DELETE FROM parent; SELECT count(*) FROM child")).isEqualTo("0");
    }

    private void write(String file, String sql) {
        try {
            Files.writeString(resources.resolve("db").resolve(file), sql);
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    private void migrate() throws Exception {
        apply(load(resources));
    }

    /** Throws here what the migrations throw in the cell. */
    private void apply(Migrations migrations) {
        List<CellJException> thrown = node.ask("a", cell -> {
            try {
                migrations.apply(cell.storage);
                return List.of();
            } catch (CellJException e) {
                return List.of(e);
            }
        });
        if (!thrown.isEmpty()) {
            throw thrown.getFirst();
        }
    }

    private void assertRefused(String... message) {
        assertThatExceptionOfType(CellJException.class)
                .isThrownBy(this::migrate)
                .withMessageContainingAll(message);
    }

    private String query(String sql) {
        return node.ask("a", cell -> cell.sql.exec(sql).one().getString(0));
    }

    private static Migrations load(Path location) throws Exception {
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {location.toUri().toURL()}, null)) {
            return Migrations.fromResources(loader.loadClass(Anchor.class.getName()), "db");
        }
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }

    /** Copied beside the resources, to stand for an application's class. */
    interface Anchor {}
}
